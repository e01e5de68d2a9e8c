#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "solver/zigzag/general/bit_graph.hpp"

namespace gamesweep::zigzag {

// Looks for a matching that covers all `needed` cells, and may use `spare` ones. It follows alternating paths
// without shrinking odd cycles, so it can miss a matching, but one that it finds is real.
template <std::size_t Words>
class Pairing {
 public:
  using Bits = Bitboard<Words>;

  static bool found(const BitGraph<Words>& graph, const Bits& needed, const Bits& spare) {
    Pairing pairing(graph, needed, spare);
    for (Bits left = needed; left.any(); left = pairing.single_ & needed) {
      const Bits cell = Bits::single(left.lowest());
      pairing.single_ -= cell;
      pairing.untried_ = (needed | spare) - pairing.single_ - cell;
      if (!pairing.find_mate(left.lowest())) return false;
    }
    return true;
  }

 private:
  Pairing(const BitGraph<Words>& graph, const Bits& needed, const Bits& spare)
      : graph_(graph), spare_(spare), single_(needed | spare) {}

  bool find_mate(std::size_t cell) {
    const Bits& neighbours = graph_.neighbours(cell);
    if (const Bits singles = neighbours & single_; singles.any()) {
      single_.reset(singles.lowest());
      return join(cell, singles.lowest());
    }
    while ((neighbours & untried_).any()) {
      const std::size_t wanted = (neighbours & untried_).lowest();
      const std::size_t rival = mates_[wanted];
      untried_.reset(wanted);
      untried_.reset(rival);
      if (spare_.test(rival)) single_.set(rival);
      if (spare_.test(rival) || find_mate(rival)) return join(cell, wanted);
    }
    return false;
  }

  bool join(std::size_t one, std::size_t another) {
    mates_[one] = static_cast<std::uint16_t>(another);
    mates_[another] = static_cast<std::uint16_t>(one);
    return true;
  }

  const BitGraph<Words>& graph_;
  Bits spare_;
  Bits single_;
  Bits untried_;                                     // Matched cells that the current path has not met.
  std::array<std::uint16_t, Bits::capacity> mates_;  // Set for the matched cells only.
};

}  // namespace gamesweep::zigzag
