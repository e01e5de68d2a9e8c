#pragma once

#include <cstddef>
#include <vector>

#include "jobs/game/parameters.hpp"
#include "solver/impartial/subtraction.hpp"

namespace gamesweep::jobs {

struct SubtractionSets {
  std::vector<impartial::SubtractionSet> sets;  // Distinct, and sorted.
  std::size_t skipped = 0;                      // Members of a family that name a move twice.
};

// Reads the keys `moves` and `multiple`.
SubtractionSets read_subtraction_sets(const Parameters& parameters);

}  // namespace gamesweep::jobs
