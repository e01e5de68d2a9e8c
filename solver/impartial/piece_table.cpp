#include "solver/impartial/piece_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <vector>

#include "solver/core/pace.hpp"

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t piece_table_layout = 0x5054'0001;  // "PT", version 1.
constexpr std::uint64_t full_word = ~std::uint64_t{0};
// So many columns make a front, so that the sets of the lines through it stay in the cache.
constexpr Heap strip_columns = 32;

bool fills_by_height(const Piece& piece) { return piece.moves_down() || piece.moves_right(); }

// For each line along which a piece slides, the set of the values on it so far. Squares are filled from the
// end of each line, so that set is what a slide from the next square can reach.
class Lines {
 public:
  // `sets` is empty at first, and keeps them for the next such object.
  Lines(Step slide, Square last, std::size_t words, Storage<std::uint64_t>& sets)
      : stride_(std::gcd(slide.row, slide.col)),
        unit_{slide.row / stride_, slide.col / stride_},
        first_(std::min<std::int64_t>(0, across({last.row, 0})) +
               std::min<std::int64_t>(0, across({0, last.col}))),
        words_(words) {
    sets.resize(words * stride_ * (std::abs(across({last.row, 0})) + std::abs(across({0, last.col})) + 1));
    sets_ = std::span(sets.begin(), sets.size());
  }

  // Word 0 of a set counts the full words that follow it, which a mex can skip.
  std::uint64_t* through(Square square) {
    std::size_t line = across(square) - first_;
    if (stride_ > 1) {  // A slide that jumps squares has several lines in one.
      const Heap along = unit_.row != 0 ? square.row / std::abs(unit_.row) : square.col;
      line = line * stride_ + along % stride_;
    }
    assert(line * words_ < sets_.size());
    return &sets_[line * words_];
  }

 private:
  [[nodiscard]] std::int64_t across(Square square) const {
    return unit_.row * static_cast<std::int64_t>(square.col) -
           unit_.col * static_cast<std::int64_t>(square.row);
  }

  int stride_;
  Step unit_;
  std::int64_t first_;
  std::size_t words_;
  std::span<std::uint64_t> sets_;
};

void add_to_line(std::uint64_t* set, std::size_t word, std::uint64_t bit) {
  set[word] |= bit;
  if (set[word] != full_word) return;
  while (set[set[0] + 1] == full_word) ++set[0];
}

// No value exceeds the number of moves.
std::size_t most_moves(const Piece& piece, Square last) {
  std::size_t moves = piece.steps().size();
  for (const Step slide : piece.slides()) {
    const Heap up = slide.row < 0 ? last.row / -slide.row : last.col;
    const Heap left = slide.col < 0 ? last.col / -slide.col : last.row;
    moves += slide.row < 0 && slide.col < 0 ? std::min(up, left) : slide.row < 0 ? up : left;
  }
  return moves;
}

}  // namespace

class PieceTable::Filler {
 public:
  explicit Filler(PieceTable& table)
      : table_(table), piece_(table.piece_), last_{table.row_starts_.size() - 2, table.length_of(0) - 1} {
    const std::size_t words = most_moves(piece_, last_) / 64 + 3;
    for (const Step slide : piece_.slides())
      lines_.emplace_back(slide, last_, words, table.slide_sets_[lines_.size()]);
    stepped_.resize(words);
  }

  // With the number of slides known to the compiler, their sets stay in registers.
  void fill(Budget& budget) {
    Pace pace(budget);
    switch (lines_.size()) {
      case 0:
        return fill_with(std::array<std::uint64_t*, 0>{}, pace);
      case 1:
        return fill_with(std::array<std::uint64_t*, 1>{}, pace);
      case 2:
        return fill_with(std::array<std::uint64_t*, 2>{}, pace);
      case 3:
        return fill_with(std::array<std::uint64_t*, 3>{}, pace);
      default:
        return fill_with(std::vector<std::uint64_t*>(lines_.size()), pace);
    }
  }

  // Adds the first values of a row, which were restored, to their lines.
  void recall(Heap row, std::span<const std::uint16_t> values) {
    for (std::size_t slide = 0; slide < lines_.size(); ++slide) {
      Lines lines = lines_[slide];  // A copy, which no store to a set can change.
      for (Heap col = first_on_open_line(piece_.slides()[slide], row); col < values.size(); ++col)
        add_to_line(lines.through({row, col}), values[col] / 64 + 1, std::uint64_t{1} << values[col] % 64);
    }
  }

 private:
  // The lines through earlier columns of the row leave the board before they reach the front.
  [[nodiscard]] Heap first_on_open_line(Step slide, Heap row) const {
    if (fills_by_height(piece_) || slide.row == 0) return 0;
    return table_.front_ - std::min<Heap>(table_.front_, (last_.row - row) / -slide.row * -slide.col);
  }

  template <typename Sets>
  void fill_with(Sets sets, Pace& pace) {
    if (fills_by_height(piece_)) return fill_by_height(sets, pace);
    for (; table_.front_ <= last_.col; table_.front_ += strip_columns, table_.next_row_ = 0) {
      const Heap left = table_.front_;
      for (Heap row = table_.next_row_; row <= last_.row; ++row) {
        for (Heap col = left; col < std::min(left + strip_columns, last_.col + 1); ++col)
          fill_square({row, col}, sets);
        table_.next_row_ = row + 1;
        pace.step(strip_columns * work_per_square());
      }
    }
  }

  template <typename Sets>
  void fill_by_height(Sets& sets, Pace& pace) {
    const Square weights = piece_.weights();
    for (; table_.front_ <= piece_.height(table_.last_); ++table_.front_, table_.next_row_ = 0) {
      const Heap height = table_.front_;
      const Heap last_row = std::min(last_.row, height / weights.row);
      Heap row = table_.next_row_;
      while (row <= last_row && (height - row * weights.row) % weights.col != 0) ++row;
      for (; row <= last_row; row += weights.col) {
        const Square square{row, (height - row * weights.row) / weights.col};
        if (table_.covers(square)) fill_square(square, sets);
        table_.next_row_ = row + 1;
        pace.step(work_per_square());
      }
    }
  }

  [[nodiscard]] std::size_t work_per_square() const { return 8 + piece_.steps().size() + 8 * lines_.size(); }

  [[nodiscard]] bool can_move(Square square) const {
    const auto is_legal = [&](Step step) { return step.from(square).has_value(); };
    return std::ranges::any_of(piece_.steps(), is_legal) || std::ranges::any_of(piece_.slides(), is_legal);
  }

  template <typename Visit>
  void for_each_step(Square square, Visit visit) const {
    for (const Step step : piece_.steps()) {
      const Square to{square.row + step.row, square.col + step.col};  // Wraps around if it leaves the board.
      if (to.row > last_.row || to.col > last_.col) continue;
      assert(table_.covers(to));  // No move leads higher than it starts.
      visit(table_.values_[table_.row_starts_[to.row] + to.col]);
    }
  }

  template <typename Sets>
  [[gnu::always_inline]] void fill_square(Square square, Sets& sets) {
    std::uint64_t* stepped = stepped_.data();
    for_each_step(square,
                  [&](std::size_t value) { stepped[value / 64 + 1] |= std::uint64_t{1} << value % 64; });
    std::size_t word = 0;
    for (std::size_t slide = 0; slide < sets.size(); ++slide) {
      sets[slide] = lines_[slide].through(square);
      word = std::max<std::size_t>(word, sets[slide][0]);
    }
    std::uint64_t seen = full_word;
    while (seen == full_word) {
      seen = stepped[++word];
      for (const std::uint64_t* set : sets) seen |= set[word];
    }
    if (word == 1 && seen == 0 && table_.convention_ == Convention::misere && !can_move(square)) seen = 1;
    const std::size_t value = (word - 1) * 64 + std::countr_one(seen);
    if (value > std::numeric_limits<std::uint16_t>::max())
      throw std::overflow_error("a Grundy value is above 65535");
    table_.values_[table_.row_starts_[square.row] + square.col] = static_cast<std::uint16_t>(value);

    for (std::uint64_t* set : sets) add_to_line(set, word, ~seen & (seen + 1));
    for_each_step(square, [&](std::size_t other) { stepped[other / 64 + 1] = 0; });
  }

  PieceTable& table_;
  const Piece& piece_;
  Square last_;  // The last row and the last column that hold any square.
  std::vector<Lines> lines_;
  std::vector<std::uint64_t> stepped_;  // The values that steps reach, laid out like a line's set.
};

PieceTable::PieceTable(const Piece& piece, Square last, MemoryPool& memory, Budget& budget,
                       Convention convention)
    : PieceTable(piece, last, memory, convention) {
  fill(budget);
}

// No move leads higher than it starts, so the table ends at the height of `last`.
PieceTable::PieceTable(const Piece& piece, Square last, MemoryPool& memory, Convention convention)
    : piece_(piece),
      last_(last),
      convention_(convention),
      row_starts_(memory),
      values_(memory),
      slide_sets_(piece.slides().size(), Storage<std::uint64_t>(memory)) {
  if (last.row >= longest_side || last.col >= longest_side) throw std::length_error("the table is too large");
  const Heap height = piece.height(last);
  const Heap rows = (piece.moves_down() ? height / piece.weights().row : last.row) + 1;
  row_starts_.resize(rows + 1);
  for (Heap row = 0; row < rows; ++row) {
    const Heap last_col = (height - row * piece.weights().row) / piece.weights().col;
    row_starts_[row + 1] =
        row_starts_[row] + (piece.moves_right() ? last_col : std::min(last_col, last.col)) + 1;
  }
  values_.resize(row_starts_.back());
}

void PieceTable::fill(Budget& budget) {
  if (is_filled_) return;
  Filler(*this).fill(budget);
  is_filled_ = true;
  slide_sets_.clear();
}

std::size_t PieceTable::filled_length_of(Heap row) const {
  const Heap ahead = row < next_row_ ? 1 : 0;
  if (!fills_by_height(piece_)) return std::min(length_of(row), front_ + ahead * strip_columns);
  const Heap heights = front_ + ahead - std::min(front_ + ahead, piece_.height({row, 0}));
  return std::min(length_of(row), (heights + piece_.weights().col - 1) / piece_.weights().col);
}

// The sets of the lines are as large as the table, and follow from its values.
void PieceTable::save(ProgressWriter& writer) const {
  writer.put(piece_table_layout);
  writer.put(front_);
  writer.put(next_row_);
  writer.put(is_filled_);
  for (Heap row = 0; row + 1 < row_starts_.size(); ++row)
    writer.write(std::as_bytes(values_.view().subspan(row_starts_[row], filled_length_of(row))));
}

void PieceTable::restore(ProgressReader& reader) {
  assert(front_ == 0 && next_row_ == 0);
  if (!reader.take_layout(piece_table_layout)) return;
  front_ = reader.take<Heap>();
  next_row_ = reader.take<Heap>();
  is_filled_ = reader.take<bool>();
  std::optional<Filler> filler;
  if (!is_filled_) filler.emplace(*this);
  for (Heap row = 0; row + 1 < row_starts_.size(); ++row) {
    const std::span values(values_.begin() + row_starts_[row], filled_length_of(row));
    reader.take_all(values);
    if (filler) filler->recall(row, values);
  }
}

}  // namespace gamesweep::impartial
