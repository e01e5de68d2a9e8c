#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "solver/zigzag/bipartite/task.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"

namespace gamesweep::zigzag::bipartite {

// A guess at the nodes that a task will take. It orders moves, so it changes no result.
template <typename Geometry>
double estimate_cost(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Bearing bearing = terrain.bearing(task.heads);
  const int score = 26 * task.region.ours.count() + 26 * bearing.from_rim + 19 * bearing.from_goal;
  // 2 to the power of score / 64, with straight lines between whole powers.
  return std::bit_cast<double>(std::int64_t{std::min(score, 64 * 1000) + 64 * 1023} << 46);
}

}  // namespace gamesweep::zigzag::bipartite
