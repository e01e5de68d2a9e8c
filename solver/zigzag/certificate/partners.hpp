#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/zigzag/general/bit_graph.hpp"

namespace gamesweep::zigzag::certificate {

// Finds cells of the rival's that the hero can answer by a pairing. The matching is maximum on a bipartite
// board. Odd cycles can make it miss a pairing, which only makes the proof longer.
template <std::size_t Words>
class Partners {
 public:
  using Bits = Bitboard<Words>;

  explicit Partners(const BitGraph<Words>& graph) : graph_(graph), mates_(Bits::capacity) {}

  // The cells of `theirs` from which the rival never gets out of the pairs. With `all_or_none`, it gives up
  // at the first cell that has no partner.
  Bits paired_cells(const Bits& theirs, const Bits& ours, bool all_or_none) {
    theirs_ = theirs;
    ours_ = ours;
    single_ = theirs | ours;
    Bits unpaired;
    for (Bits left = theirs; left.any(); left = (single_ & theirs) - unpaired) {
      const Bits cell = left.lowest_alone();
      single_ -= cell;
      untried_ = (theirs | ours) - single_ - cell;
      if (find_mate(cell.lowest())) continue;
      if (all_or_none) return {};
      single_ |= cell;
      unpaired |= cell;
    }
    Bits paired = theirs - single_;
    for (Bits leaks = theirs - paired; leaks.any(); paired -= leaks) {
      leaks = mates_of(graph_.around(leaks) & (ours - single_)) & paired;
    }
    return paired;
  }

  [[nodiscard]] Bits mates_of(const Bits& cells) const {
    Bits mates;
    cells.for_each([&](std::size_t cell) { mates.set(mates_[cell]); });
    return mates;
  }

  [[nodiscard]] std::vector<Edge> pairs_of(const Bits& cells) const {
    std::vector<Edge> pairs;
    cells.for_each([&](std::size_t cell) { pairs.emplace_back(cell_at(cell), cell_at(mates_[cell])); });
    return pairs;
  }

 private:
  bool find_mate(std::size_t cell) {
    // If the rival may enter the partner too, the hero must be able to answer with this cell.
    const Bits options = graph_.neighbours(cell) & (ours_.test(cell) ? ours_ : ours_ - theirs_);
    if (const Bits singles = options & single_; singles.any()) {
      const std::size_t mate = ((singles & theirs_).any() ? singles & theirs_ : singles).lowest();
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
  Bits single_;
  Bits untried_;
  std::vector<std::uint16_t> mates_;
};

}  // namespace gamesweep::zigzag::certificate
