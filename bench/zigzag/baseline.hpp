#pragma once

#include <cstdint>

#include "solver/core/outcome.hpp"

namespace gamesweep::bench {

struct BaselineResult {
  Outcome outcome = Outcome::unknown;
  std::uint64_t nodes = 0;
  double seconds = 0;  // Of the search alone, without clearing the table.
};

// The yardstick: three-valued alpha-beta on bitboards, with a flood fill at each node, bounds from which
// goals are still reachable, an exact always-replace table of 2^25 entries, and moves nearest to the mover's
// goal first. Square grid, diagonal goals, `stuck: draw`, and rows * (cols + 1) at most 120.
BaselineResult solve_baseline(int rows, int cols, int start_row, int start_col);

}  // namespace gamesweep::bench
