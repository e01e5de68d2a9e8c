#include "solver/impartial/position.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <stdexcept>
#include <utility>

namespace gamesweep::impartial {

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
Outcome Position::outcome() const {
  if (is_infinite()) return find_moves({Nimber::zero, 1}).empty() ? Outcome::draw : Outcome::first;
  return grundy() == Nimber::zero ? Outcome::second : Outcome::first;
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

std::optional<Move> Position::best_move() const {
  const Outcome now = outcome();
  if (now == Outcome::draw) {
    for (Move& move : candidate_moves(std::nullopt)) {
      if (move.play()->outcome() == Outcome::draw) return std::move(move);
    }
  }
  const std::vector<Move> choices = now == Outcome::first ? candidate_moves(Nimber::zero) : moves(1);
  if (choices.empty()) return std::nullopt;
  return std::ranges::min(choices, {}, [](const Move& move) { return move.play()->lateness(); });
}

std::vector<Heap> numbers_in(std::string_view name) {
  std::vector<Heap> numbers;
  for (std::size_t place = 0; (place = name.find_first_of("0123456789", place)) != std::string_view::npos;) {
    Heap number = 0;
    place = std::from_chars(name.data() + place, name.data() + name.size(), number).ptr - name.data();
    numbers.push_back(number <= 4 * largest_heap ? number : 0);
  }
  return numbers;
}

}  // namespace gamesweep::impartial
