#include "solver/impartial/piece_position.hpp"

#include <algorithm>
#include <array>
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

// The same in misère play. King: on an edge a move goes one step, and each square beside an edge has two
// moves onto it, one of which wins; further in, the rule is that of normal play. Knight: a move changes a
// coordinate by at most 2, so a pattern that repeats every 4 squares from row and column 4 on obeys the rules
// everywhere if it does below 12, which the conformance test checks. The rook and the queen are
// tame.
bool is_lost_in_misere(Piece::Kind kind, Square square) {
  if (kind == Piece::Kind::king) {
    const bool on_edge = square.row == 0 || square.col == 0;
    return on_edge ? (square.row + square.col) % 2 == 1 : is_lost_square(kind, square);
  }
  if (kind == Piece::Kind::knight) {
    static constexpr std::array<std::string_view, 8> lost{"..xxx.xx", "...x...x", "x.......", "xx.x.x.x",
                                                          "x...x.x.", "...x.x.x", "x...x.x.", "xx.x.x.x"};
    const auto folded = [](Heap line) { return line < 4 ? line : 4 + line % 4; };
    return lost[folded(square.row)][folded(square.col)] == 'x';
  }
  const bool is_fickle =
      kind == Piece::Kind::rook ? std::max(square.row, square.col) <= 1 : is_fickle_queen(square);
  return is_lost_square(kind, square) != is_fickle;
}

std::vector<Square> rook_targets(Square from, Nimber value) {
  std::vector<Square> targets;
  if (const Heap col = from.row ^ number(value); col < from.col) targets.push_back({from.row, col});
  if (const Heap row = from.col ^ number(value); row < from.row) targets.push_back({row, from.col});
  return targets;
}

std::uint64_t state_of(Square square) { return square.row << 32 | square.col; }

class PieceOnSquare final : public Position {
 public:
  PieceOnSquare(std::shared_ptr<const Piece> piece, std::shared_ptr<const PieceTable> table, Square square,
                Convention convention)
      : piece_(std::move(piece)), table_(std::move(table)), square_(square), convention_(convention) {
    if (!piece_) throw std::invalid_argument("a position needs a piece");
    // A knight that starts within `largest_heap` of both edges stays within twice that.
    if (std::max(square.row, square.col) > 2 * largest_heap) {
      throw std::invalid_argument("the square " + square.text() + " is too far from the corner");
    }
    if (table_ ? !table_->covers(square) || table_->convention() != convention
               : piece_->kind() == Piece::Kind::custom) {
      throw std::invalid_argument("neither a table nor a theorem covers the square " + square.text());
    }
  }

  [[nodiscard]] std::string text() const override { return piece_->text() + " at " + square_.text(); }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return value_of(square_); }
  [[nodiscard]] Convention convention() const override { return convention_; }

  [[nodiscard]] std::vector<Component> components() const override {
    if (piece_->kind() == Piece::Kind::rook)
      return {nim_component(Nimber{square_.row}), nim_component(Nimber{square_.col})};
    if ((square_.row | square_.col) >> 31 != 0)
      throw std::length_error(text() + " is too far from the corner for a search");
    const auto options = [piece = piece_.get()](std::uint64_t state, const OptionVisitor& visit) {
      const Square from{state >> 32, state & 0xffff'ffff};
      for (const Step step : piece->steps()) {
        if (const auto to = step.from(from)) visit(std::array{state_of(*to)});
      }
      for (const Step slide : piece->slides()) {
        for (auto to = slide.from(from); to; to = slide.from(*to)) visit(std::array{state_of(*to)});
      }
    };
    const Temper queen = is_fickle_queen(square_) ? Temper::fickle : Temper::firm;
    return {
        {state_of(square_), piece_, options, piece_->kind() == Piece::Kind::queen ? queen : Temper::unknown}};
  }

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
    return can_go_to(to) ? if_named(move_to(to), name) : std::nullopt;
  }

 private:
  using Squares = std::set<Square, std::greater<>>;

  [[nodiscard]] Move move_to(Square to) const {
    return {to.text(), [piece = piece_, table = table_, to, convention = convention_] {
              return piece_position(piece, table, to, convention);
            }};
  }

  [[nodiscard]] bool can_go_to(Square to) const {
    return std::ranges::any_of(piece_->steps(), [&](Step step) { return step.from(square_) == to; }) ||
           std::ranges::any_of(piece_->slides(), [&](Step slide) { return slides_to(slide, to); });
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
    const bool misere = convention_ == Convention::misere;
    if (piece_->kind() == Piece::Kind::rook) {
      return Nimber{square.row ^ square.col ^ (misere && std::max(square.row, square.col) <= 1 ? 1 : 0)};
    }
    const bool lost =
        misere ? is_lost_in_misere(piece_->kind(), square) : is_lost_square(piece_->kind(), square);
    return lost ? std::optional(Nimber::zero) : std::nullopt;
  }

  // Those that normal play gives, and the few by the corner that differ in misère play.
  [[nodiscard]] Squares targets_by_theorem(Nimber value) const {
    std::vector<Square> known =
        piece_->kind() == Piece::Kind::rook ? rook_targets(square_, value) : cold_targets(square_);
    for (Heap near = 0; near < 9 && convention_ == Convention::misere; ++near) {
      if (can_go_to({near / 3, near % 3})) known.push_back({near / 3, near % 3});
    }
    std::erase_if(known, [&](Square to) { return value_of(to) != value; });
    return {known.begin(), known.end()};
  }

  [[nodiscard]] Squares targets(const MoveQuery& query) const {
    const Piece::Kind kind = piece_->kind();
    if (query.value &&
        (kind == Piece::Kind::rook || (kind == Piece::Kind::queen && query.value == Nimber::zero))) {
      return targets_by_theorem(*query.value);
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
  Convention convention_;
};

}  // namespace

PositionPtr piece_position(std::shared_ptr<const Piece> piece, std::shared_ptr<const PieceTable> table,
                           Square square, Convention convention) {
  return std::make_shared<PieceOnSquare>(std::move(piece), std::move(table), square, convention);
}

}  // namespace gamesweep::impartial
