#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/zigzag/bipartite/task_space.hpp"

namespace gamesweep::zigzag::bipartite {

// Estimates the share of a search that is done, from its table alone, so that the estimate holds for any
// number of threads and after a resume. It unfolds the top of the proof along the moves that the search would
// choose, the largest task first, and counts how many of the tasks at the edge are decided.
//
// The tasks in the space must all be won, without their moves to `ignored`. It looks closer the more `nodes`
// the search has taken, and costs a few thousandths as much. It stops short before it holds `most_bytes`.
double share_done(TaskSpace& space, std::span<const Cell> ignored, std::uint64_t nodes,
                  std::size_t most_bytes);

}  // namespace gamesweep::zigzag::bipartite
