#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/strips/end.hpp"

namespace gamesweep::zigzag::strips {

inline constexpr std::uint64_t max_length = 1'000'000'000'000'000'000;

struct Place {
  int row = 0;
  std::uint64_t col = 0;

  auto operator<=>(const Place&) const = default;
};

struct Goal {
  int row = 0;
  bool in_last_column = false;  // Or else in the first.

  [[nodiscard]] Place on(std::uint64_t cols) const { return {row, in_last_column ? cols - 1 : 0}; }
  auto operator<=>(const Goal&) const = default;
};

// The boards of one height and every length, with their rules.
struct Strip {
  int rows = 1;              // At most `max_rows`.
  Grid grid = Grid::square;  // Not `knight`, whose moves skip a column.
  // The grid's rows are the strip's columns. That changes only the honeycomb.
  bool upright = false;
  Stuck stuck = Stuck::draw;  // Not `keep_reachable`, which no type records.
  std::array<Goal, 2> goals{};

  [[nodiscard]] bool are_neighbours(Place one, Place another) const;
  [[nodiscard]] bool has_two_colours() const { return grid == Grid::square || grid == Grid::honeycomb; }
  auto operator<=>(const Strip&) const = default;
};

// One board of a strip, with the token's start.
struct Start {
  std::uint64_t cols = 0;
  Place place;

  [[nodiscard]] std::uint64_t columns_after() const { return cols - 1 - place.col; }
  // The goals differ, and the start is neither.
  [[nodiscard]] bool is_game_of(const Strip& strip) const;
};

// Of the position after these moves from the start. None if the last has entered a goal.
std::vector<Place> legal_moves(const Strip& strip, const Start& start, std::span<const Place> moves);

// A start for each parity of the length and each colour, which between them have all the ends of a strip.
inline constexpr std::array<Start, 4> sample_starts{{{4, {0, 2}}, {4, {0, 1}}, {5, {0, 2}}, {5, {0, 1}}}};

constexpr std::size_t sample_of(const Start& start) {
  return 2 * (start.cols % 2) + (static_cast<std::uint64_t>(start.place.row) + start.place.col) % 2;
}

// Can the attacker force a win, or at least a draw?
struct Question {
  Side attacker = Side::a;
  bool draw_suffices = false;

  [[nodiscard]] Mover mover(Side side) const { return side == attacker ? Mover::attacker : Mover::defender; }
  auto operator<=>(const Question&) const = default;
};

inline constexpr std::array<Question, 4> all_questions{
    {{Side::a, false}, {Side::b, false}, {Side::a, true}, {Side::b, true}}};

// The most rows for which exact types take a few seconds at most.
int most_exact_rows(Grid grid, bool upright, Stuck stuck);

// The ends before and after the start. The second is turned by half a circle, so that it also grows from its
// first column. They depend on the start only through its colour and the parity of the length.
std::array<EndRules, 2> end_rules(const Strip& strip, const Start& start, Question question);

}  // namespace gamesweep::zigzag::strips
