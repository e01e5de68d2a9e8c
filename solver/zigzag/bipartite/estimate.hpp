#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "solver/zigzag/bipartite/task.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"

// Guesses that order the search, and so change no result. Their weights were fitted to node counts, over
// central starts of boards from 9x13 to 11x12. They are integers so that every processor searches alike.
namespace gamesweep::zigzag::bipartite {

// About how many nodes a task will take. The cheap ones are small, leave the defender little room near the
// token, and use up the far side of the board first, so that its shape is not carried into later keys.
template <typename Geometry>
double estimate_cost(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Geometry& geometry = terrain.geometry();
  const Region<Geometry>& region = task.region;
  // The cells within one, two, three and five steps of the token, of the colour that those steps reach.
  const auto one = geometry.ours_beside(task.heads) & region.ours;
  const auto two = geometry.theirs_beside(one) & region.theirs;
  const auto three = geometry.ours_beside(two) & region.ours;
  const auto five = geometry.ours_beside(geometry.theirs_beside(three) & region.theirs) & region.ours;
  const Outline outline = geometry.outline(region.ours, region.theirs);
  const Bearing bearing = terrain.bearing(task.heads);
  const int off_lane = bearing.from_rim % 2;

  // In 64ths of a doubling.
  int score =
      51 * region.ours.count() + 35 * outline.squares + 8 * outline.their_corners + 20 * outline.our_corners;
  score += -37 * one.count() + 19 * two.count() + 18 * three.count() + 7 * five.count();
  score += -24 * bearing.from_rim + 33 * off_lane - 29 * bearing.from_goal;
  score += -13 * region.finishes.count() + 31 * (region.finishes & three).count();
  score += 51 * std::min(region.spares.count(), 3) + (task.part == Part::tail ? -61 : 0);
  // Most lost tasks have a path that has not yet touched the rim.
  if (outline.has_island) {
    score += 268 - 24 * outline.their_corners + 44 * outline.our_corners + 15 * three.count();
    score += 50 * bearing.from_rim - 3 * off_lane - 11 * bearing.from_goal;
  }
  // 2 to the power of score / 64, with straight lines between whole powers.
  return std::bit_cast<double>(std::int64_t{std::clamp(score, -64 * 1000, 64 * 1000) + 64 * 1023} << 46);
}

// Lower for a task that is likelier to be lost, or quicker to decide. The defender's best chance is a dash to
// the rim, which cuts the board in two.
template <typename Geometry>
int estimate_safety(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Bearing bearing = terrain.bearing(task.heads);
  return 20 * bearing.from_rim + 7 * bearing.from_goal + 13 * task.region.ours.count();
}

}  // namespace gamesweep::zigzag::bipartite
