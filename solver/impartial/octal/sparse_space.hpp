#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/impartial/octal/code.hpp"

namespace gamesweep::impartial {

// A Grundy value in the coordinates of a sparse space: its class in the top bit, and below that its rank
// among the values of its class. The change of coordinates is linear, so XOR works on cells as on values.
using Cell = std::uint16_t;
inline constexpr Cell class_bit = 0x8000;
inline constexpr std::size_t octal_value_limit = class_bit;

// Splits the values into two classes by the parity of their bits under a mask. In many games almost every
// heap has a value of one class, the common one. Two common heaps XOR to a rare value, so a common value can
// only be an option through one of the few rare heaps.
struct SparseSpace {
  std::uint16_t mask = 0;  // 0: no split. There is one class, and a cell is its value.
  // Entry h % 2 is the common class of heap h. It may alternate if all splits take an odd number, or all an
  // even one: the parity of the two parts together is then fixed by that of the heap.
  std::array<Cell, 2> common{};

  [[nodiscard]] bool is_rare(std::size_t heap, Cell cell) const {
    return (cell & class_bit) != common[heap % 2];
  }

  // The rank is the value without the mask's lowest bit, which the class restores.
  [[nodiscard]] Cell encode(unsigned value) const {
    return static_cast<Cell>((value & below()) | (value >> 1 & ~below()) | class_of(value));
  }
  [[nodiscard]] std::uint16_t decode(Cell cell) const {
    const unsigned rank = cell & (class_bit - 1U);
    const unsigned value = (rank & below()) | (rank & ~below()) << 1;
    return static_cast<std::uint16_t>(class_of(value) == (cell & class_bit) ? value : value | (below() + 1));
  }
  // Cells of one class that stand for values below the limit.
  [[nodiscard]] std::size_t ranks() const { return mask == 0 ? octal_value_limit : octal_value_limit / 2; }

  bool operator==(const SparseSpace&) const = default;

 private:
  [[nodiscard]] unsigned below() const { return (mask & (0U - mask)) - 1; }
  [[nodiscard]] unsigned class_of(unsigned value) const { return __builtin_parity(value & mask) * class_bit; }
};

// The space with the fewest rare heaps, or no split if even that has too many to pay. `counts[2 * v + h % 2]`
// is the number of heaps h with the value v; its size is a power of two.
SparseSpace best_space(const OctalCode& code, std::span<const std::int64_t> counts);

}  // namespace gamesweep::impartial
