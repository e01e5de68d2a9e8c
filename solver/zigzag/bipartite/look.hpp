#pragma once

#include <array>

#include "solver/zigzag/bipartite/task.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"

namespace gamesweep::zigzag::bipartite {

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

// Returns `use(sketch)`, for a task on a plane.
template <typename Geometry>
auto with_sketch(const Geometry& geometry, const Task<Geometry>& task, const auto& use) {
  using Set = typename Geometry::Set;
  constexpr std::size_t set_words = Set::capacity / 64;
  const Region<Geometry>& region = task.region;
  const bool is_tail = task.part == Part::tail;
  std::array<std::uint64_t, Sketch::sets * set_words> words;
  std::size_t filled = 0;
  const auto add = [&](const Set& set) {
    for (std::size_t word = 0; word < set_words; ++word) words[filled++] = set.words[word];
  };
  for (const Set& corners : geometry.corners(region.ours, region.theirs)) add(corners);
  add(region.finishes);
  add(is_tail ? task.heads : Set{});
  return use(Sketch{.words = words,
                    .head = task.head,
                    .size = task.size,
                    .spares = region.spares.count(),
                    .is_tail = is_tail,
                    .has_island = geometry.outline(region.ours, region.theirs).has_island});
}

}  // namespace gamesweep::zigzag::bipartite
