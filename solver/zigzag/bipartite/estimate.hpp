#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "solver/zigzag/bipartite/task.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"

// Guesses that order the search, and so change no result. Their weights were fitted to node counts, over
// random starts of boards from 7x19 to 11x13. They are integers so that every processor searches alike.
namespace gamesweep::zigzag::bipartite {

// A plane shows more of a region's shape than a graph does, and has weights of its own.
template <typename Geometry>
inline constexpr bool is_plane = requires(const Geometry& geometry) { geometry.stride(); };

// The cells within one, two and three steps of the token, of the colour that those steps reach.
template <typename Geometry>
struct Surroundings {
  Surroundings(const Geometry& geometry, const Task<Geometry>& task)
      : one(geometry.ours_beside(task.heads) & task.region.ours),
        two(geometry.theirs_beside(one) & task.region.theirs),
        three(geometry.ours_beside(two) & task.region.ours) {}

  typename Geometry::Set one;
  typename Geometry::Set two;
  typename Geometry::Set three;
};

// The logarithm of a task's cost, in 64ths of a doubling. The cheap ones are small, leave the defender little
// room near the token, and use up the rim and the far side of the board first, so that their shape is not
// carried into later keys.
template <typename Geometry>
int cost_on_plane(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Geometry& geometry = terrain.geometry();
  const Region<Geometry>& region = task.region;
  const Surroundings near(geometry, task);
  const auto four = geometry.theirs_beside(near.three) & region.theirs;
  const auto narrows = region.theirs - geometry.theirs_beside_three(region.ours);
  const Outline outline = geometry.outline(region.ours, region.theirs);
  const Bearing bearing = terrain.bearing(task.head);
  const int off_lane = bearing.from_rim % 2;  // Corners matter by their colour, which alternates inwards.
  const auto in_ring = [&](std::size_t ring) { return (region.ours & terrain.rings()[ring]).count(); };

  int score = 44 * task.size + 48 * outline.our_corners - 18 * narrows.count();
  score += 14 * in_ring(0) + 33 * in_ring(1) - 20 * in_ring(2);
  score += -76 * near.one.count() + 46 * near.two.count() - 16 * near.three.count() + 13 * four.count();
  score += 17 * (near.two & narrows).count() + 28 * region.finishes.count();
  score += -91 * bearing.from_rim + 30 * off_lane - 26 * bearing.from_goal;
  score += (bearing.from_rim == 0 ? 26 : 0) + (bearing.from_rim == 1 ? 107 : 0);
  if (task.part == Part::tail) score += -288 + 42 * task.heads.count() - 18 * bearing.from_rim;
  // Most lost tasks have a path that has not yet touched the rim.
  if (outline.has_island)
    score += 234 + 38 * near.three.count() + 199 * bearing.from_rim - 55 * off_lane - 39 * bearing.from_goal;
  return score;
}

template <typename Geometry>
int cost_on_graph(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Surroundings near(terrain.geometry(), task);
  const Bearing bearing = terrain.bearing(task.head);
  int score = 43 * task.size + 29 * terrain.geometry().outline(task.region.ours, task.region.theirs).squares;
  score += -44 * near.one.count() + 33 * near.two.count() - 25 * task.region.finishes.count();
  score += -71 * bearing.from_rim + 39 * (bearing.from_rim % 2) - 25 * bearing.from_goal;
  return score + (task.part == Part::tail ? -121 : 0);
}

// About how many nodes a task will take.
template <typename Geometry>
double estimate_cost(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  int score = -122 * std::min(task.region.spares.count(), 3);
  if constexpr (is_plane<Geometry>) {
    score += cost_on_plane(terrain, task);
  } else {
    score += cost_on_graph(terrain, task);
  }
  // 2 to the power of score / 64, with straight lines between whole powers.
  return std::bit_cast<double>(std::int64_t{std::clamp(score, -64 * 1000, 64 * 1000) + 64 * 1023} << 46);
}

// Lower for a task that is likelier to be lost, or quicker to decide. The defender's best chance is a dash to
// the rim, which cuts the board in two.
template <typename Geometry>
int estimate_safety(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Bearing bearing = terrain.bearing(task.head);
  const int off_lane = bearing.from_rim % 2;
  if constexpr (is_plane<Geometry>) {
    return 22 * bearing.from_rim - 10 * off_lane + 16 * bearing.from_goal + 13 * task.size -
           (task.part == Part::tail ? 15 : 0);
  }
  return 20 * bearing.from_rim - 13 * off_lane + 3 * bearing.from_goal + 12 * task.size;
}

}  // namespace gamesweep::zigzag::bipartite
