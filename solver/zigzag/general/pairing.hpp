#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/zigzag/general/bit_graph.hpp"

namespace gamesweep::zigzag {

// Looks for a pairing strategy: a matching that gives each cell that the other player may enter (`theirs`) a
// mate that we may enter (`ours`). It follows alternating paths without shrinking odd cycles, so on a board
// that is not bipartite it can miss a matching. One that it finds is real.
template <std::size_t Words>
class Pairing {
 public:
  using Bits = Bitboard<Words>;

  explicit Pairing(const BitGraph<Words>& graph) : graph_(graph) {}

  // Is there a matching that covers all `needed` cells? It may use `spare` ones, which are other cells.
  static bool found(const BitGraph<Words>& graph, const Bits& needed, const Bits& spare) {
    assert((needed & spare).none());
    return Pairing(graph).match_all(needed, needed | spare, {}, true);
  }

  // The cells of `theirs` from which the other player never gets out of the pairs. With `all_or_none`, it
  // gives up at the first cell that has no mate.
  Bits paired_cells(const Bits& theirs, const Bits& ours, bool all_or_none) {
    if (!match_all(theirs, ours, theirs, all_or_none) && all_or_none) return {};
    Bits paired = theirs - single_;
    for (Bits leaks = theirs - paired; leaks.any(); paired -= leaks) {
      leaks = mates_of(graph_.around(leaks) & (ours - single_)) & paired;
    }
    return paired;
  }

  // The cells are matched ones.
  [[nodiscard]] std::vector<Edge> pairs_of(const Bits& cells) const {
    assert((cells & single_).none());
    std::vector<Edge> pairs;
    cells.for_each([&](std::size_t cell) { pairs.emplace_back(cell_at(cell), cell_at(mates_[cell])); });
    return pairs;
  }

 private:
  [[nodiscard]] Bits mates_of(const Bits& cells) const {
    assert((cells & single_).none());
    Bits mates;
    cells.for_each([&](std::size_t cell) { mates.set(mates_[cell]); });
    return mates;
  }

  // False if some cell of `theirs` stays single. `preferred` cells are taken as mates before others.
  bool match_all(const Bits& theirs, const Bits& ours, const Bits& preferred, bool all_or_none) {
    theirs_ = theirs;
    ours_ = ours;
    preferred_ = preferred;
    single_ = theirs | ours;
    Bits unpaired;
    for (Bits left = theirs; left.any(); left = (single_ & theirs) - unpaired) {
      const Bits cell = left.lowest_alone();
      single_ -= cell;
      untried_ = (theirs | ours) - single_ - cell;
      if (find_mate(cell.lowest())) continue;
      if (all_or_none) return false;
      single_ |= cell;
      unpaired |= cell;
    }
    return unpaired.none();
  }

  bool find_mate(std::size_t cell) {
    // If the other player may enter the mate too, we must be able to answer with this cell.
    const Bits options = graph_.neighbours(cell) & (ours_.test(cell) ? ours_ : ours_ - theirs_);
    if (const Bits singles = options & single_; singles.any()) {
      const std::size_t mate = ((singles & preferred_).any() ? singles & preferred_ : singles).lowest();
      single_.reset(mate);
      return match(cell, mate);
    }
    while ((options & untried_).any()) {
      const std::size_t wanted = (options & untried_).lowest();
      const std::size_t jilted = mates_[wanted];
      untried_.reset(wanted);
      untried_.reset(jilted);
      if (!theirs_.test(jilted)) single_.set(jilted);
      if (!theirs_.test(jilted) || find_mate(jilted)) return match(cell, wanted);
    }
    return false;
  }

  bool match(std::size_t one, std::size_t another) {
    mates_[one] = static_cast<std::uint16_t>(another);
    mates_[another] = static_cast<std::uint16_t>(one);
    return true;
  }

  const BitGraph<Words>& graph_;
  Bits theirs_;
  Bits ours_;
  Bits preferred_;
  Bits single_;
  Bits untried_;                                     // Matched cells that the current path has not met.
  std::array<std::uint16_t, Bits::capacity> mates_;  // Set for the matched cells only.
};

}  // namespace gamesweep::zigzag
