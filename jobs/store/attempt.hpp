#pragma once

#include "jobs/game/game.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {

// What became of one try at a job.
struct Attempt {
  Status status = Status::pending;
  double seconds = 0;
  Row values;  // One for each column between the keys and `status`.
  std::vector<Array> arrays;
};

}  // namespace gamesweep::jobs
