#include "solver/impartial/wythoff.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "solver/core/pace.hpp"
#include "solver/core/wide.hpp"

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t row_period_layout = 0x5759'0001;  // "WY", version 1.

Heap floor_root(Uint128 square) {
  auto root = static_cast<Uint128>(std::sqrt(static_cast<double>(square)));
  if (root > 0) root = (root + square / root) / 2;  // One Newton step restores the bits that a double lacks.
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return static_cast<Heap>(root);
}

}  // namespace

// Rows 0 to r of the queen's table as a machine that moves one column at a time (Landman's proof of additive
// periodicity). Its state is the set of values in each row and on each diagonal, counted from the current
// column: bit b stands for the value col - 2 r + b. The rule does not mention the column, so when a state
// returns after p columns, all later values repeat, raised by p.
class RowPeriodSearch::QueenRows {
 public:
  explicit QueenRows(std::size_t last_row)
      : rows_(last_row + 1), words_(3 * last_row / 64 + 1), sets_(2 * rows_ * words_), column_(words_) {
    // The negative values count as used.
    for (std::size_t row = 0; row < rows_; ++row) {
      for (std::size_t bit = 0; bit < 2 * last_row; ++bit)
        in_row(row)[bit / 64] |= std::uint64_t{1} << bit % 64;
    }
  }

  [[nodiscard]] std::size_t work_per_column() const { return 4 * sets_.size(); }
  [[nodiscard]] bool same_state(const QueenRows& other) const { return sets_ == other.sets_; }
  void save(ProgressWriter& writer) const { writer.write(std::as_bytes(std::span(sets_))); }
  void restore(ProgressReader& reader) { reader.take_all(std::span(sets_)); }

  // Fills a column, and returns the bit of the last row's value.
  std::uint16_t advance() {
    std::ranges::fill(column_, 0);
    std::size_t bit = 0;
    for (std::size_t row = 0; row < rows_; ++row) bit = fill(row);
    for (std::size_t row = rows_; row-- > 0;) {
      // A value may only drop out of the window if it can never be a mex again. The known bounds
      // col - 2 row <= G <= col + row promise that; the checks make the result independent of them.
      if ((in_row(row)[0] & 1) == 0) throw std::logic_error("a value of the queen is below its bound");
      shift_down(in_row(row), in_row(row));
      if (row > 0) shift_down(on_diagonal(row - 1), on_diagonal(row));
    }
    std::fill_n(on_diagonal(0), words_, 0);
    return static_cast<std::uint16_t>(bit);
  }

 private:
  std::uint64_t* in_row(std::size_t row) { return &sets_[2 * row * words_]; }
  std::uint64_t* on_diagonal(std::size_t row) { return in_row(row) + words_; }

  std::size_t fill(std::size_t row) {
    for (std::size_t word = 0; word < words_; ++word) {
      const std::uint64_t free = ~(in_row(row)[word] | on_diagonal(row)[word] | column_[word]);
      if (free == 0) continue;
      const std::uint64_t lowest = free & (0 - free);
      in_row(row)[word] |= lowest;
      on_diagonal(row)[word] |= lowest;
      column_[word] |= lowest;
      return 64 * word + std::countr_zero(free);
    }
    throw std::logic_error("a value of the queen is above its bound");
  }

  void shift_down(const std::uint64_t* from, std::uint64_t* to) const {
    const std::size_t last = words_ - 1;
    for (std::size_t word = 0; word < last; ++word) to[word] = from[word] >> 1 | from[word + 1] << 63;
    to[last] = from[last] >> 1;
  }

  std::size_t rows_;
  std::size_t words_;
  std::vector<std::uint64_t> sets_;
  std::vector<std::uint64_t> column_;
};

Square cold_pair(Heap index) {
  if (index > 2 * largest_heap + 1) throw std::out_of_range("the square is too far from the corner");
  const Heap row = (index + floor_root(Uint128{5} * index * index)) / 2;
  return {row, row + index};
}

// floor(n / phi) is floor(n * phi) - n. If the row is floor(k * phi), then k = floor((row + 1) / phi).
// Otherwise it is the larger number of a pair, whose smaller number is floor(row / phi).
Heap cold_partner(Heap row) {
  if (row > 2 * largest_heap) throw std::out_of_range("the square is too far from the corner");
  const Square pair = cold_pair(cold_pair(row + 1).row - (row + 1));
  return pair.row == row ? pair.col : cold_pair(row).row - row;
}

// Each row, column and diagonal has exactly one cold square.
std::vector<Square> cold_targets(Square from) {
  std::vector<Square> targets;
  if (const Heap col = cold_partner(from.row); col < from.col) targets.push_back({from.row, col});
  if (const Heap row = cold_partner(from.col); row < from.row) targets.push_back({row, from.col});
  const Heap nearer = std::min(from.row, from.col);
  const Heap cold = cold_pair(std::max(from.row, from.col) - nearer).row;
  if (cold < nearer) targets.push_back({from.row - (nearer - cold), from.col - (nearer - cold)});
  std::ranges::sort(targets, std::greater{});
  return targets;
}

RowPeriodSearch::RowPeriodSearch(std::size_t row, MemoryPool& memory, Convention convention)
    : row_(row), convention_(convention), share_(memory), offsets_(memory) {
  if (row > largest_period_row) throw std::length_error("the row is too large");
  share_.resize((row + 1) * (row + 64) * 2);
  rows_ = std::make_unique<QueenRows>(row);
  mark_ = std::make_unique<QueenRows>(row);
}

RowPeriodSearch::~RowPeriodSearch() = default;

// Brent's cycle detection, with marks that grow by a quarter, since preperiods are far longer than periods.
Period RowPeriodSearch::prove_period(Budget& budget) {
  Pace pace(budget);
  while (offsets_.size() == marked_at_ || !rows_->same_state(*mark_)) {
    if (offsets_.size() >= marked_at_ + marked_at_ / 4 + 16) {
      *mark_ = *rows_;
      marked_at_ = offsets_.size();
    }
    offsets_.push_back(0);  // First, should memory run out.
    offsets_.back() = rows_->advance();
    pace.step(rows_->work_per_column());
  }
  Period period = least_period(offsets_.view(), offsets_.size() - marked_at_);
  // The rows that misère play changes are periodic from column 0, so now from behind their last change.
  for (Heap col = 0; col <= 2 && convention_ == Convention::misere; ++col) {
    if (is_fickle_queen({row_, col})) period.start = col + 1;
  }
  return period;
}

void RowPeriodSearch::save(ProgressWriter& writer) const {
  writer.put(row_period_layout);
  writer.put(marked_at_);
  rows_->save(writer);
  mark_->save(writer);
  offsets_.save(writer);
}

void RowPeriodSearch::restore(ProgressReader& reader) {
  if (!reader.take_layout(row_period_layout)) return;
  marked_at_ = reader.take<std::uint64_t>();
  rows_->restore(reader);
  mark_->restore(reader);
  offsets_.restore(reader);
}

}  // namespace gamesweep::impartial
