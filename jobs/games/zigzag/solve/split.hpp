#pragma once

#include <memory>

#include "jobs/game/split_job.hpp"
#include "jobs/games/zigzag/solve/value_columns.hpp"

namespace gamesweep::jobs {

struct ZigzagSplit {
  ZigzagSetup setup;
  ZigzagSetup image;          // The one that is solved,
  zigzag::Symmetry symmetry;  // which this leads to.
  ZigzagValueColumns columns;
  std::size_t shares = 1;
  bool certificate = false;
  double seconds = 0;  // As estimated.
};

// Rounds of search. For a certificate there are two more: one in which each share writes its lemmas, and one
// in which a single share joins and checks them.
std::shared_ptr<const SplitJob> split_zigzag_job(ZigzagSplit job);

}  // namespace gamesweep::jobs
