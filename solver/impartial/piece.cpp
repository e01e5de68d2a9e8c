#include "solver/impartial/piece.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace gamesweep::impartial {
namespace {

std::string step_text(Step step) { return std::to_string(step.row) + "," + std::to_string(step.col); }

void check_step(Step step) {
  if (std::abs(step.row) > Step::longest || std::abs(step.col) > Step::longest) {
    throw std::invalid_argument("a step goes at most " + std::to_string(Step::longest) + " rows or columns");
  }
  if (step.row >= 0 && step.col >= 0) {
    throw std::invalid_argument("play may not end: the move " + step_text(step) +
                                " can be repeated for ever");
  }
}

// Far from the edges, -up.row moves `down` and down.row moves `up` return to the same row. Unless they also
// lose columns, they can be repeated for ever.
void check_pair(Step down, Step up) {
  if (down.row <= 0 || up.col <= 0 || -up.row * down.col + down.row * up.col < 0) return;
  throw std::invalid_argument("play may not end: the moves " + step_text(down) + " and " + step_text(up) +
                              " can be combined for ever");
}

// The moves down bound the ratio of the weights from one side and the moves right from the other. The checks
// leave a gap between, and the Stern-Brocot search finds its simplest fraction.
Square simplest_weights(const std::vector<Step>& moves) {
  Step by_row{1, 0};
  Step by_col{0, 1};
  while (true) {
    const Step weights{by_row.row + by_col.row, by_row.col + by_col.col};
    const auto rising = std::ranges::find_if(
        moves, [&](Step move) { return weights.row * move.row + weights.col * move.col >= 0; });
    if (rising == moves.end()) return {static_cast<Heap>(weights.row), static_cast<Heap>(weights.col)};
    (rising->row > 0 ? by_row : by_col) = weights;
  }
}

Piece chess_piece(Piece::Kind kind) {
  if (kind == Piece::Kind::king) return {{{-1, 0}, {0, -1}, {-1, -1}}, {}};
  if (kind == Piece::Kind::knight) return {{{-2, 1}, {-2, -1}, {-1, -2}, {1, -2}}, {}};
  if (kind == Piece::Kind::rook) return {{}, {{-1, 0}, {0, -1}}};
  if (kind == Piece::Kind::queen) return {{}, {{-1, 0}, {0, -1}, {-1, -1}}};
  throw std::invalid_argument("a custom piece needs its moves");
}

}  // namespace

std::optional<Square> Step::from(Square square) const {
  const std::int64_t to_row = static_cast<std::int64_t>(square.row) + row;
  const std::int64_t to_col = static_cast<std::int64_t>(square.col) + col;
  if (to_row < 0 || to_col < 0) return std::nullopt;
  return Square{static_cast<Heap>(to_row), static_cast<Heap>(to_col)};
}

Piece::Piece(Kind kind) : Piece(chess_piece(kind)) { kind_ = kind; }

Piece::Piece(std::vector<Step> steps, std::vector<Step> slides)
    : steps_(std::move(steps)), slides_(std::move(slides)) {
  std::vector<Step> moves;
  for (std::vector<Step>* list : {&steps_, &slides_}) {
    std::ranges::sort(*list);
    list->erase(std::unique(list->begin(), list->end()), list->end());
    moves.insert(moves.end(), list->begin(), list->end());
  }
  if (moves.empty()) throw std::invalid_argument("a piece needs at least one step or slide");
  for (const Step move : moves) {
    check_step(move);
    moves_down_ |= move.row > 0;
    moves_right_ |= move.col > 0;
  }
  for (const Step down : moves) {
    for (const Step up : moves) check_pair(down, up);
  }
  weights_ = simplest_weights(moves);
}

std::string Piece::text() const {
  static constexpr std::array names{"king", "knight", "rook", "queen"};
  if (kind_ != Kind::custom) return names[static_cast<std::size_t>(kind_)];
  std::string text = steps_.empty() ? "" : "steps";
  for (const Step step : steps_) text += " " + step_text(step);
  if (!slides_.empty()) text += steps_.empty() ? "slides" : "; slides";
  for (const Step slide : slides_) text += " " + step_text(slide);
  return text;
}

}  // namespace gamesweep::impartial
