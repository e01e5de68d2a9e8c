#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>

#include "solver/core/budget.hpp"
#include "solver/core/storage.hpp"
#include "solver/impartial/piece.hpp"

namespace gamesweep::impartial {

// The Grundy values of the squares from the corner to `last`, and of all that a piece can reach from them.
// For a piece that moves down or right, such as the knight, those go beyond the rectangle.
class PieceTable {
 public:
  static constexpr Heap longest_side = 20'000;

  PieceTable(const Piece& piece, Square last, MemoryPool& memory, Budget& budget,
             Convention convention = Convention::normal);

  [[nodiscard]] Convention convention() const { return convention_; }
  [[nodiscard]] Square last() const { return last_; }
  [[nodiscard]] bool covers(Square square) const {
    return square.row < row_starts_.size() - 1 && square.col < row(square.row).size();
  }
  // These two throw std::out_of_range for what the table does not cover.
  [[nodiscard]] std::span<const std::uint16_t> row(Heap row) const {
    if (row >= row_starts_.size() - 1) throw std::out_of_range("the table has no such row");
    return values_.view().subspan(row_starts_[row], row_starts_[row + 1] - row_starts_[row]);
  }
  [[nodiscard]] Nimber at(Square square) const {
    if (!covers(square)) throw std::out_of_range("the table does not cover the square " + square.text());
    return Nimber{values_[row_starts_[square.row] + square.col]};
  }

 private:
  class Filler;

  Square last_;
  Convention convention_;
  Storage<std::size_t> row_starts_;
  Storage<std::uint16_t> values_;
};

}  // namespace gamesweep::impartial
