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
  const Geometry& geometry = terrain.geometry();
  const Region<Geometry>& region = task.region;
  const Bearing bearing = terrain.bearing(task.heads);
  int score = 50 * region.ours.count() + (bearing.from_rim == 0 ? -38 : 12 * bearing.from_rim) -
              10 * bearing.from_goal;
  if (task.part != Part::tail) {
    const auto replies =
        geometry.theirs_beside(geometry.ours_beside(task.heads) & region.ours) & region.theirs;
    score += 42 * replies.count() + 20 * (geometry.ours_beside(replies) & region.ours).count();
  }
  // 2 to the power of score / 64, with straight lines between whole powers.
  return std::bit_cast<double>(std::int64_t{std::clamp(score, -64 * 1000, 64 * 1000) + 64 * 1023} << 46);
}

}  // namespace gamesweep::zigzag::bipartite
