#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/core/storage.hpp"
#include "solver/impartial/period.hpp"
#include "solver/impartial/piece.hpp"

// Wythoff's game, which is the queen's.
namespace gamesweep::impartial {

// The cold (lost) square whose column exceeds its row by `index`: the row is floor(index * phi).
// Exact for arguments up to 2 * 10^18.
Square cold_pair(Heap index);
// The column of the one cold square in a row, and so also the row of that in a column.
Heap cold_partner(Heap row);
// The cold squares that a queen can move to, in descending order.
std::vector<Square> cold_targets(Square from);

// Misère play changes six squares: 0,0 1,2 and 2,1 get the value 1, and 0,1 1,0 and 2,2 the value 0. Any
// other square that has a move to one of the first three has a move to one of the last three, and the other
// way round, so its options have the same values as in normal play.
constexpr bool is_fickle_queen(Square square) {
  return square.row <= 2 && square.col <= 2 && (square.row + square.col) % 3 != 2;
}
// As `cold_pair`, in misère play.
inline Square misere_cold_pair(Heap index) {
  return index == 0 ? Square{2, 2} : index == 1 ? Square{0, 1} : cold_pair(index);
}

inline constexpr std::size_t largest_period_row = 10'000;

// Finds the least p and s such that G(row, c + p) = G(row, c) + p for every column c >= s.
class RowPeriodSearch {
 public:
  RowPeriodSearch(std::size_t row, MemoryPool& memory, Convention convention = Convention::normal);
  ~RowPeriodSearch();

  Period prove_period(Budget& budget);

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  class QueenRows;

  std::size_t row_;
  Convention convention_;
  Reservation share_;
  std::unique_ptr<QueenRows> rows_;
  std::unique_ptr<QueenRows> mark_;  // As they were before the column `marked_at_`.
  std::uint64_t marked_at_ = 0;
  Storage<std::uint16_t> offsets_;  // One for each column so far.
};

}  // namespace gamesweep::impartial
