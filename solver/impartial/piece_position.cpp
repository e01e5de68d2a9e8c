#include "solver/impartial/piece_position.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "solver/impartial/wythoff.hpp"

namespace gamesweep::impartial {
namespace {

// No move joins two of these squares, and every other square has a move to one.
// King: a move makes an even coordinate odd, and one move lowers all that are odd.
// Knight: a move lowers a coordinate by 2, which takes it from {0, 1} to {2, 3} mod 4 or back, and changes
// the other by 1 either way, so that it can always end in {0, 1} mod 4.
// Rook: two heaps of Nim. Queen: Wythoff's theorem.
bool is_lost_square(Piece::Kind kind, Square square) {
  if (kind == Piece::Kind::king) return square.row % 2 == 0 && square.col % 2 == 0;
  if (kind == Piece::Kind::knight) return square.row % 4 < 2 && square.col % 4 < 2;
  return square.col == (kind == Piece::Kind::rook ? square.row : cold_partner(square.row));
}

std::vector<Square> rook_targets(Square from, Nimber value) {
  std::vector<Square> targets;
  if (const Heap col = from.row ^ number(value); col < from.col) targets.push_back({from.row, col});
  if (const Heap row = from.col ^ number(value); row < from.row) targets.push_back({row, from.col});
  return targets;
}

class PieceOnSquare final : public Position {
 public:
  PieceOnSquare(std::shared_ptr<const Piece> piece, std::shared_ptr<const PieceTable> table, Square square)
      : piece_(std::move(piece)), table_(std::move(table)), square_(square) {
    if (!piece_) throw std::invalid_argument("a position needs a piece");
    // A knight that starts within `largest_heap` of both edges stays within twice that.
    if (std::max(square.row, square.col) > 2 * largest_heap) {
      throw std::invalid_argument("the square " + square.text() + " is too far from the corner");
    }
    if (table_ ? !table_->covers(square) : piece_->kind() == Piece::Kind::custom) {
      throw std::invalid_argument("neither a table nor a theorem covers the square " + square.text());
    }
  }

  [[nodiscard]] std::string text() const override { return piece_->text() + " at " + square_.text(); }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return value_of(square_); }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<Move> found;
    for (const Square to : targets(query)) {
      if (found.size() == query.limit) break;
      found.push_back(move_to(to));
    }
    return found;
  }

  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    const std::vector<Heap> numbers = numbers_in(name);
    if (numbers.size() != 2) return std::nullopt;
    const Square to{numbers[0], numbers[1]};
    const bool legal =
        std::ranges::any_of(piece_->steps(), [&](Step step) { return step.from(square_) == to; }) ||
        std::ranges::any_of(piece_->slides(), [&](Step slide) { return slides_to(slide, to); });
    return legal ? if_named(move_to(to), name) : std::nullopt;
  }

 private:
  using Squares = std::set<Square, std::greater<>>;

  [[nodiscard]] Move move_to(Square to) const {
    return {to.text(), [piece = piece_, table = table_, to] { return piece_position(piece, table, to); }};
  }

  [[nodiscard]] bool slides_to(Step slide, Square to) const {
    const auto rows = static_cast<std::int64_t>(to.row - square_.row);
    const auto cols = static_cast<std::int64_t>(to.col - square_.col);
    const std::int64_t count = slide.row != 0 ? rows / slide.row : cols / slide.col;
    // By division, since a product could overflow.
    const auto covers = [count](std::int64_t distance, int step) {
      return distance % count == 0 && distance / count == step;
    };
    return count > 0 && covers(rows, slide.row) && covers(cols, slide.col);
  }

  [[nodiscard]] std::optional<Nimber> value_of(Square square) const {
    if (table_) return table_->at(square);
    if (piece_->kind() == Piece::Kind::rook) return Nimber{square.row ^ square.col};
    return is_lost_square(piece_->kind(), square) ? std::optional(Nimber::zero) : std::nullopt;
  }

  [[nodiscard]] Squares targets(const MoveQuery& query) const {
    const Piece::Kind kind = piece_->kind();
    if (query.value &&
        (kind == Piece::Kind::rook || (kind == Piece::Kind::queen && query.value == Nimber::zero))) {
      const std::vector<Square> known =
          kind == Piece::Kind::rook ? rook_targets(square_, *query.value) : cold_targets(square_);
      return {known.begin(), known.end()};
    }
    if (query.value && query.value != Nimber::zero && !table_) {
      throw std::invalid_argument("the Grundy values near " + text() + " are not known");
    }
    const auto is_wanted = [&](Square to) { return !query.value || value_of(to) == query.value; };
    Squares found;
    for (const Step step : piece_->steps()) {
      if (const auto to = step.from(square_); to && is_wanted(*to)) found.insert(*to);
    }
    for (const Step slide : piece_->slides()) {
      std::size_t taken = 0;
      for (auto to = slide.from(square_); to && taken < query.limit; to = slide.from(*to)) {
        if (!is_wanted(*to)) continue;
        found.insert(*to);
        ++taken;
      }
    }
    return found;
  }

  std::shared_ptr<const Piece> piece_;
  std::shared_ptr<const PieceTable> table_;
  Square square_;
};

}  // namespace

PositionPtr piece_position(std::shared_ptr<const Piece> piece, std::shared_ptr<const PieceTable> table,
                           Square square) {
  return std::make_shared<PieceOnSquare>(std::move(piece), std::move(table), square);
}

}  // namespace gamesweep::impartial
