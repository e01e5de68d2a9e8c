#pragma once

#include <array>

#include "solver/zigzag/bipartite/task.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"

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

// What the guesses at a task's cost go by. Most are numbers of cells.
struct Look {
  int size = 0;
  int spares = 0;
  int finishes = 0;
  int heads = 0;
  bool is_tail = false;
  Bearing bearing;
  Outline outline;
  std::array<int, 3> in_ring{};
  std::array<int, 4> within{};  // One to four steps of the token.
  int narrows = 0;              // Their cells beside at most two of ours,
  int near_narrows = 0;         // and those of them within two steps.
  int near_finishes = 0;        // Within three steps.
  int next_finishes = 0;        // Within one.
};

template <typename Geometry>
Look look_at(const Terrain<Geometry>& terrain, const Task<Geometry>& task) {
  const Geometry& geometry = terrain.geometry();
  const Region<Geometry>& region = task.region;
  const Surroundings near(geometry, task);
  const auto narrows = region.theirs - geometry.theirs_beside_three(region.ours);
  const auto in_ring = [&](std::size_t ring) { return (region.ours & terrain.rings()[ring]).count(); };
  return {.size = task.size,
          .spares = region.spares.count(),
          .finishes = region.finishes.count(),
          .heads = task.heads.count(),
          .is_tail = task.part == Part::tail,
          .bearing = terrain.bearing(task.head),
          .outline = geometry.outline(region.ours, region.theirs),
          .in_ring = {in_ring(0), in_ring(1), in_ring(2)},
          .within = {near.one.count(), near.two.count(), near.three.count(),
                     (geometry.theirs_beside(near.three) & region.theirs).count()},
          .narrows = narrows.count(),
          .near_narrows = (near.two & narrows).count(),
          .near_finishes = (near.three & region.finishes).count(),
          .next_finishes = (near.one & region.finishes).count()};
}

}  // namespace gamesweep::zigzag::bipartite
