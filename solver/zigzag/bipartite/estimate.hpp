#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "solver/zigzag/bipartite/look.hpp"

// Guesses that order the search, and so change no result. Their weights were fitted to node counts, over
// random starts of boards from 7x19 to 11x13. They are integers so that every processor searches alike.
namespace gamesweep::zigzag::bipartite {

// A *score* is the logarithm of a cost, in 64ths of a doubling. The cheap tasks are small, leave the defender
// little room near the token, and use up the rim and the far side of the board first, so that their shape is
// not carried into later keys.
inline int score_on_plane(const Look& look) {
  const Bearing& bearing = look.bearing;
  const int odd_ring = bearing.from_rim % 2;  // Corners matter by their colour, which alternates inwards.
  int score = 44 * look.size + 48 * look.outline.our_corners - 18 * look.narrows;
  score += 14 * look.in_ring[0] + 33 * look.in_ring[1] - 20 * look.in_ring[2];
  score += -76 * look.within[0] + 46 * look.within[1] - 16 * look.within[2] + 13 * look.within[3];
  score += 17 * look.near_narrows + 28 * look.finishes;
  score += -91 * bearing.from_rim + 30 * odd_ring - 26 * bearing.from_goal;
  score += (bearing.from_rim == 0 ? 26 : 0) + (bearing.from_rim == 1 ? 107 : 0);
  if (look.is_tail) score += -288 + 42 * look.heads - 18 * bearing.from_rim;
  // Most lost tasks have a path that has not yet touched the rim.
  if (look.outline.has_island)
    score += 234 + 38 * look.within[2] + 199 * bearing.from_rim - 55 * odd_ring - 39 * bearing.from_goal;
  return score;
}

inline int score_on_graph(const Look& look) {
  const Bearing& bearing = look.bearing;
  int score = 43 * look.size + 29 * look.outline.squares;
  score += -44 * look.within[0] + 33 * look.within[1] - 25 * look.finishes;
  score += -71 * bearing.from_rim + 39 * (bearing.from_rim % 2) - 25 * bearing.from_goal;
  return score + (look.is_tail ? -121 : 0);
}

template <typename Geometry>
int score_of(const Look& look) {
  return (is_plane<Geometry> ? score_on_plane(look) : score_on_graph(look)) - 122 * std::min(look.spares, 3);
}

// 2 to the power of score / 64, with straight lines between whole powers.
inline double from_score(int score) {
  return std::bit_cast<double>(std::int64_t{std::clamp(score, -64 * 1000, 64 * 1000) + 64 * 1023} << 46);
}

// Lower for a task that is likelier to be lost, or quicker to decide. The defender's best chance is a dash to
// the rim, which cuts the board in two.
template <typename Geometry>
int estimate_safety(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Bearing bearing = terrain.bearing(task.head);
  const int odd_ring = bearing.from_rim % 2;
  if constexpr (is_plane<Geometry>) {
    return 22 * bearing.from_rim - 10 * odd_ring + 16 * bearing.from_goal + 13 * task.size -
           (task.part == Part::tail ? 15 : 0) - 4 * task.risk;
  }
  return 20 * bearing.from_rim - 13 * odd_ring + 3 * bearing.from_goal + 12 * task.size;
}

}  // namespace gamesweep::zigzag::bipartite
