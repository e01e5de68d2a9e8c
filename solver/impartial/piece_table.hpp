#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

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
  // The same in two steps, of which the second can be stopped and saved.
  PieceTable(const Piece& piece, Square last, MemoryPool& memory, Convention convention);
  void fill(Budget& budget);

  [[nodiscard]] Convention convention() const { return convention_; }
  [[nodiscard]] Square last() const { return last_; }
  [[nodiscard]] bool covers(Square square) const {
    return square.row < row_starts_.size() - 1 && square.col < length_of(square.row);
  }
  // These two throw std::out_of_range for what the table does not cover, and until it is filled.
  [[nodiscard]] std::span<const std::uint16_t> row(Heap row) const {
    if (!is_filled_ || row >= row_starts_.size() - 1) throw std::out_of_range("the table has no such row");
    return values_.view().subspan(row_starts_[row], length_of(row));
  }
  [[nodiscard]] Nimber at(Square square) const {
    if (!is_filled_ || !covers(square))
      throw std::out_of_range("the table does not cover the square " + square.text());
    return Nimber{values_[row_starts_[square.row] + square.col]};
  }

  void save(ProgressWriter& writer) const;
  // Into a table that was made like the saved one, and has not been filled.
  void restore(ProgressReader& reader);

 private:
  class Filler;

  [[nodiscard]] std::size_t length_of(Heap row) const { return row_starts_[row + 1] - row_starts_[row]; }
  [[nodiscard]] std::size_t filled_length_of(Heap row) const;

  Piece piece_;
  Square last_;
  Convention convention_;
  Storage<std::size_t> row_starts_;
  Storage<std::uint16_t> values_;

  // The squares are filled front by front, and each front row by row. A front is a strip of columns, or for a
  // piece that moves down or right, the squares of one height.
  Heap front_ = 0;
  Heap next_row_ = 0;
  bool is_filled_ = false;
  std::vector<Storage<std::uint64_t>>
      slide_sets_;  // Until it is filled: the values on the lines of each slide.
};

}  // namespace gamesweep::impartial
