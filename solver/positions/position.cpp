#include "solver/positions/position.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <stdexcept>
#include <utility>

namespace gamesweep::positions {

PositionPtr Position::passed() const { throw std::logic_error("an impartial game has no sides"); }

std::optional<Move> Position::find_move(std::string_view name) const {
  for (Move& move : moves(std::numeric_limits<std::size_t>::max())) {
    if (move.name == name) return std::move(move);
  }
  return std::nullopt;
}

std::vector<Component> Position::components() const {
  throw std::invalid_argument("misère play is not known for " + text());
}

// A lost position always has its value, which is zero.
Outcome Position::solve(Budget& /*budget*/) const {
  assert(!mover());
  if (is_infinite()) return find_moves({Nimber::zero, 1}).empty() ? Outcome::draw : Outcome::first;
  return grundy() == Nimber::zero ? Outcome::second : Outcome::first;
}

std::vector<Move> Position::find_wins(std::size_t limit, Budget& budget) const {
  if (solve(budget) != Outcome::first) return {};
  if (!mover()) return find_moves({Nimber::zero, limit, &budget});
  std::vector<Move> found;
  for (Move& move : moves(std::numeric_limits<std::size_t>::max())) {
    if (found.size() == limit) break;
    if (move.play()->solve(budget) == Outcome::second) found.push_back(std::move(move));
  }
  return found;
}

// If no move in an infinite part keeps a draw, one that lowers the value of a finite part does: all but as
// many as the infinite part has moves to finite values.
std::vector<Move> Position::candidate_moves(std::optional<Nimber> value) const {
  if (value) return find_moves({value, 1});
  constexpr std::uint64_t most_values = 1 << 16;
  std::vector<Move> found;
  for (std::uint64_t lower = 0; lower < std::min(number(grundy().value()), most_values); ++lower) {
    found.push_back(find_moves({Nimber{lower}, 1}).at(0));
  }
  return found;
}

std::optional<Move> Position::best_move(Budget& budget) const {
  const Outcome now = solve(budget);
  if (now == Outcome::draw) {
    for (Move& move : candidate_moves(std::nullopt)) {
      if (move.play()->solve(budget) == Outcome::draw) return std::move(move);
    }
  }
  const bool may_circle = is_infinite() || lateness() > 0;
  const auto wins = [&] { return may_circle ? candidate_moves(Nimber::zero) : find_wins(1, budget); };
  const std::vector<Move> choices = now == Outcome::first ? wins() : moves(1);
  if (choices.empty()) return std::nullopt;
  return std::ranges::min(choices, {}, [](const Move& move) { return move.play()->lateness(); });
}

Outcome Position::outcome() const {
  Budget unlimited;
  return solve(unlimited);
}

std::vector<Move> Position::winning_moves(std::size_t limit) const {
  Budget unlimited;
  return find_wins(limit, unlimited);
}

std::optional<Move> Position::best_move() const {
  Budget unlimited;
  return best_move(unlimited);
}

}  // namespace gamesweep::positions
