#pragma once

#include <cassert>
#include <cstddef>

#include "solver/zigzag/general/bit_graph.hpp"

namespace gamesweep::zigzag {

// A *wing* is a set of cells that the token can reach only through one cell, its *hinge*: a cut vertex.
//
//   . . . # w w      @ the token, h the hinge, w its wing
//   @ . . h w w
//   . . . # # w
template <std::size_t Words>
class Wings {
 public:
  using Bits = Bitboard<Words>;

  // Calls `fold(hinge, wing)` for the wings among `cells`, inner ones first; the token enters by one of
  // `moves`. It may pass over any wing without one of the `suspects`. Returns the cells, less some that
  // cannot be reached.
  template <typename Fold>
  static Bits find(const BitGraph<Words>& graph, const Bits& cells, const Bits& moves, const Bits& suspects,
                   const Fold& fold) {
    assert(moves.any() && (moves - cells).none());
    // No one cell cuts off a cell that has two neighbours outside all wings. On a grid with triangles this
    // clears most of the board in a few steps, and leaves little to the depth-first search.
    // A forced move is a hinge of everything, and is looked into when it has been made.
    Bits cleared = has_several(moves) ? moves : moves | (graph.neighbours(moves.lowest()) & cells);
    Bits rest = cells - cleared;
    for (; cleared.any(); rest ^= cleared) {
      if ((rest & suspects).none()) return cells;
      cleared = graph.template crowding<2>(cells - rest)[1] & rest;
    }
    Wings wings(graph, cells, rest);
    (graph.around(rest) & (cells - rest)).for_each([&](std::size_t hinge) { wings.descend(hinge, fold); });
    return cells - wings.unseen_;
  }

 private:
  Wings(const BitGraph<Words>& graph, const Bits& cells, const Bits& unseen)
      : graph_(graph), cells_(cells), unseen_(unseen) {}

  // Returns the neighbours of `hinge` and of the cells below it in the search tree.
  template <typename Fold>
  Bits descend(std::size_t hinge, const Fold& fold) {
    unseen_ -= Bits::single(hinge);
    const Bits earlier = cells_ - unseen_ - Bits::single(hinge);
    const Bits& neighbours = graph_.neighbours(hinge);
    Bits touched = neighbours;
    while ((neighbours & unseen_).any()) {
      const Bits before = unseen_;
      const Bits reach = descend((neighbours & unseen_).lowest(), fold);
      if ((reach & earlier).none()) fold(hinge, before - unseen_);
      touched |= reach;
    }
    return touched;
  }

  const BitGraph<Words>& graph_;
  Bits cells_;
  Bits unseen_;
};

}  // namespace gamesweep::zigzag
