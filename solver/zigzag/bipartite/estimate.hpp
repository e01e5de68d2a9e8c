#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "solver/zigzag/bipartite/task.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"

// Guesses that order the search, and so change no result. Their weights were fitted to node counts, over
// random starts of boards from 7x19 to 11x12. They are integers so that every processor searches alike.
namespace gamesweep::zigzag::bipartite {

// About how many nodes a task will take. The cheap ones are small, leave the defender little room near the
// token, and use up the far side of the board first, so that its shape is not carried into later keys.
template <typename Geometry>
double estimate_cost(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Geometry& geometry = terrain.geometry();
  const Region<Geometry>& region = task.region;
  // The cells within one, two and three steps of the token, of the colour that those steps reach.
  const auto one = geometry.ours_beside(task.heads) & region.ours;
  const auto two = geometry.theirs_beside(one) & region.theirs;
  const auto three = geometry.ours_beside(two) & region.ours;
  const Outline outline = geometry.outline(region.ours, region.theirs);
  const Bearing bearing = terrain.bearing(task.heads);
  const int off_lane = bearing.from_rim % 2;  // Corners matter by their colour, which alternates inwards.

  // In 64ths of a doubling.
  int score =
      43 * region.ours.count() + 29 * outline.squares + 44 * outline.our_corners + 15 * outline.their_corners;
  score += -44 * one.count() + 33 * two.count();
  score += -71 * bearing.from_rim + 39 * off_lane - 25 * bearing.from_goal - 25 * region.finishes.count();
  score += -122 * std::min(region.spares.count(), 3) + (task.part == Part::tail ? -121 : 0);
  // Most lost tasks have a path that has not yet touched the rim.
  if (outline.has_island) {
    score += 218 + 22 * outline.our_corners + 53 * three.count();
    score += 117 * bearing.from_rim - 74 * off_lane - 29 * bearing.from_goal;
  }
  // 2 to the power of score / 64, with straight lines between whole powers.
  return std::bit_cast<double>(std::int64_t{std::clamp(score, -64 * 1000, 64 * 1000) + 64 * 1023} << 46);
}

// Lower for a task that is likelier to be lost, or quicker to decide. The defender's best chance is a dash to
// the rim, which cuts the board in two.
template <typename Geometry>
int estimate_safety(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Bearing bearing = terrain.bearing(task.heads);
  return 20 * bearing.from_rim - 13 * (bearing.from_rim % 2) + 3 * bearing.from_goal +
         12 * task.region.ours.count();
}

}  // namespace gamesweep::zigzag::bipartite
