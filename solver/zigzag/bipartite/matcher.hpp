#pragma once

#include <cassert>
#include <cstddef>
#include <vector>

#include "solver/zigzag/bipartite/region.hpp"

namespace gamesweep::zigzag::bipartite {

// A *matching* pairs neighbouring cells, one of ours with one of theirs, and each is then the other's *mate*.
// Our cells that are left over are *spares*. A spare can take over the mate of another of our cells, if it is
// beside that mate, and the other is then the spare. So one of our cells *leads to* the mate of each of its
// neighbours, and a chain of such steps is an *alternating path*. A cell is *live* if a spare leads to it.
//
// This keeps a region's matching maximum as cells go, by breadth-first search over whole sets of cells.
template <typename Geometry>
class Matcher {
 public:
  using Set = typename Geometry::Set;
  using Cells = Region<Geometry>;

  explicit Matcher(const Geometry& geometry) : geometry_(geometry), layers_(Set::capacity + 1) {}

  // Whether every cell of theirs has a mate of its own among ours, and the spares are the rest of ours. No
  // matching is larger than such a one.
  [[nodiscard]] bool is_maximum(const Cells& region) const {
    const Set mates = geometry_.mates_of_theirs(region.matching, region.theirs);
    return mates.count() == region.theirs.count() && (mates & region.spares).none() &&
           (mates | region.spares) == region.ours;
  }

  [[nodiscard]] bool is_all_live(const Cells& region) const {
    return is_maximum(region) && downstream(region, region.spares, region.ours) == region.ours;
  }

  // Our cells that `from` leads to, in any number of steps.
  //
  // *Landmarks* cut the search short. They are cells which, together with `from`, are known to lead to the
  // whole region: once the search has found them all, it would go on to find everything. A caller that knows
  // of none passes all our cells.
  [[nodiscard]] Set downstream(const Cells& region, Set from, const Set& landmarks) const {
    for (Set frontier = from; (landmarks - from).any();) {
      frontier = step_down(region, frontier) - from;
      if (frontier.none()) return from;
      from |= frontier;
    }
    assert(landmarks == region.ours || downstream(region, from, region.ours) == region.ours);
    return region.ours;
  }

  // Our cells that lead to `to`. Here the landmarks work the other way round: every cell of the region is
  // known to lead to one of them, or to `to`.
  [[nodiscard]] Set upstream(const Cells& region, Set to, const Set& landmarks) const {
    for (Set frontier = to; (landmarks - to).any();) {
      frontier = (geometry_.ours_beside(mates_of(region, frontier)) & region.ours) - to;
      if (frontier.none()) return to;
      to |= frontier;
    }
    assert(landmarks == region.ours || upstream(region, to, region.ours) == region.ours);
    return region.ours;
  }

  [[nodiscard]] Set mates_of(const Cells& region, const Set& ours) const {
    return geometry_.mates_of_ours(region.matching, ours - region.spares) & region.theirs;
  }

  // Removes some of our cells and matches as many of their mates anew as can be. Returns the cells that some
  // maximum matching leaves spare. Their cells that stay unmatched are beside none of these.
  Set remove(Cells& region, const Set& cells) {
    const Set unmatched = mates_of(region, cells);
    region.ours -= cells;
    region.spares -= cells;
    return match(region, unmatched);
  }

  // As `remove`, for a region whose cells `unmatched` have no mate yet.
  Set match(Cells& region, Set unmatched) {
    Set reached;
    while (augment(region, unmatched, reached)) {
    }
    return reached;
  }

  // Removes one cell that a spare leads to, so that their cells all stay matched.
  void enter(Cells& region, const Set& cell) {
    Set unmatched = mates_of(region, cell);
    region.ours -= cell;
    region.spares -= cell;
    Set reached;
    if (unmatched.any()) augment(region, unmatched, reached);
    assert(is_maximum(region));
  }

  // Makes as many spares as can be neighbours of the token, by matching each to the token for a moment.
  void draw_spares_to(Cells& region, const Set& token) {
    Set beside = region.spares & geometry_.ours_beside(token);
    region.spares -= beside;
    Set reached;
    for (Set unmatched = token; region.spares.any() && augment(region, unmatched, reached);
         unmatched = token) {
      beside |= geometry_.mates_of_theirs(region.matching, token);
    }
    region.spares |= beside;
  }

 private:
  [[nodiscard]] Set step_down(const Cells& region, const Set& ours) const {
    return geometry_.mates_of_theirs(region.matching, geometry_.theirs_beside(ours) & region.theirs);
  }

  // Matches one cell of `unmatched` at the cost of a spare. If none can be, `reached` is all that the spares
  // lead to.
  bool augment(Cells& region, Set& unmatched, Set& reached) {
    Set frontier = region.spares;
    reached = frontier;
    for (std::size_t depth = 0; frontier.any(); ++depth) {
      layers_[depth] = frontier;
      if (const Set ends = geometry_.theirs_beside(frontier) & unmatched; ends.any()) {
        unmatched -= ends.lowest_alone();
        flip_path(region, ends.lowest_alone(), depth);
        return true;
      }
      frontier = step_down(region, frontier) - reached;
      reached |= frontier;
    }
    return false;
  }

  void flip_path(Cells& region, Set their_cell, std::size_t depth) const {
    for (;; --depth) {
      const Set our_cell = (geometry_.ours_beside(their_cell) & layers_[depth]).lowest_alone();
      const Set old_mate = mates_of(region, our_cell);
      geometry_.pair(region.matching, our_cell, their_cell);
      if (depth == 0) {
        region.spares -= our_cell;
        return;
      }
      their_cell = old_mate;
    }
  }

  const Geometry& geometry_;
  std::vector<Set> layers_;
};

}  // namespace gamesweep::zigzag::bipartite
