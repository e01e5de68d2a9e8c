#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "solver/core/storage.hpp"
#include "solver/impartial/vocabulary.hpp"

// The numbers that a move may take from a heap.
namespace gamesweep::impartial {

struct SubtractionSet {
  enum class Kind : std::uint8_t { finite, squares, primes, fibonacci, all_but };
  // So that every Grundy value fits in 16 bits.
  static constexpr std::size_t most_moves = 65'535;

  Kind kind = Kind::finite;
  // Of a finite set, or those that `all_but` lacks: positive, ascending, at least one.
  std::vector<std::uint32_t> moves;

  [[nodiscard]] bool is_finite() const { return kind == Kind::finite; }
  // `1 3 4`, `squares`, `primes`, `fibonacci` or `allbut 2 3 7`.
  [[nodiscard]] std::string text() const;
  auto operator<=>(const SubtractionSet&) const = default;
};

using SubtractionPair = std::array<SubtractionSet, 2>;  // Left's and Right's.

// The moves of a set, which are listed as the heaps grow if it is infinite.
class MoveList {
 public:
  // Throws std::invalid_argument for a set that breaks its rules.
  MoveList(SubtractionSet set, MemoryPool& memory);

  [[nodiscard]] const SubtractionSet& set() const { return set_; }
  void list_below(Heap end);
  // The moves from a heap up to which they are listed, ascending.
  [[nodiscard]] std::span<const std::uint32_t> from(Heap heap) const {
    return {moves_.begin(), std::upper_bound(moves_.begin(), moves_.end(), heap)};
  }

 private:
  SubtractionSet set_;
  Storage<std::uint32_t> moves_;
  Heap listed_below_ = 1;
};

}  // namespace gamesweep::impartial
