#include "solver/zigzag/strips/strip.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <utility>

namespace gamesweep::zigzag::strips {
namespace {

int colour_of(Place place) { return (place.row + static_cast<int>(place.col % 2)) % 2; }

StuckWins stuck_wins_of(Stuck stuck, Question question) {
  assert(stuck != Stuck::keep_reachable);
  if (stuck == Stuck::draw) return {question.draw_suffices, question.draw_suffices};
  return {stuck == Stuck::wins, stuck == Stuck::loses};
}

EndRules rules_of_end(const Strip& strip, const Start& start, Question question, bool turned) {
  const int rows = strip.rows;
  const auto on_board = [&](int row, int column) {
    const auto col = static_cast<std::uint64_t>(column);
    return turned ? Place{rows - 1 - row, start.cols % 2 + 3 - col} : Place{row, col};
  };
  EndRules rules{.rows = rows, .stuck_wins = stuck_wins_of(strip.stuck, question)};
  for (int slot = 0; slot < 2 * rows; ++slot) {
    const Place place = on_board(slot % rows, slot / rows);
    Slots& later = rules.later_neighbours.emplace_back();
    for (int cell = slot + 1; cell < slot + 2 * rows; ++cell) {
      if (strip.are_neighbours(place, on_board(cell % rows, cell / rows)))
        later |= only(static_cast<Slot>(cell % (2 * rows)));
    }
    for (const Side side : {Side::a, Side::b}) {
      if (!strip.has_two_colours() || (colour_of(place) == colour_of(start.place)) == (side == Side::a))
        rules.turns[number(question.mover(side))] |= only(static_cast<Slot>(slot));
    }
  }
  for (const Side side : {Side::a, Side::b}) {
    const Goal goal = strip.goals[number(side)];
    if (goal.in_last_column == turned)
      rules.goals[number(question.mover(side))] = only(static_cast<Slot>(on_board(goal.row, 0).row));
  }
  return rules;
}

}  // namespace

bool Strip::are_neighbours(Place one, Place another) const {
  if (another < one) std::swap(one, another);
  const int down = another.row - one.row;
  const auto right = static_cast<std::int64_t>(another.col - one.col);
  if (down > 1 || std::abs(right) > 1 || one == another) return false;
  if (down == 1 && right != 0)
    return grid == Grid::king || grid == (right == 1 ? Grid::hex : Grid::hex_acute);
  const bool is_rung = upright ? down == 0 : down == 1;
  return grid != Grid::honeycomb || !is_rung || colour_of(one) == 0;
}

bool Start::is_game_of(const Strip& strip) const {
  const Place first = strip.goals[0].on(cols);
  const Place second = strip.goals[1].on(cols);
  return first != second && place != first && place != second;
}

std::vector<Place> legal_moves(const Strip& strip, const Start& start, std::span<const Place> moves) {
  const Place token = moves.empty() ? start.place : moves.back();
  std::vector<Place> legal;
  if (!Start{start.cols, token}.is_game_of(strip)) return legal;
  for (int row = std::max(token.row - 1, 0); row < std::min(token.row + 2, strip.rows); ++row) {
    for (std::uint64_t col = token.col == 0 ? 0 : token.col - 1; col < std::min(token.col + 2, start.cols);
         ++col) {
      const Place next{row, col};
      if (strip.are_neighbours(token, next) && next != start.place && std::ranges::count(moves, next) == 0)
        legal.push_back(next);
    }
  }
  return legal;
}

int most_exact_rows(Grid grid, bool upright, Stuck stuck) {
  if (grid != Grid::square && grid != Grid::honeycomb) return 4;
  if (stuck == Stuck::wins) return grid == Grid::honeycomb && upright ? 8 : 5;
  return grid == Grid::square ? 6 : upright ? 9 : 7;
}

std::array<EndRules, 2> end_rules(const Strip& strip, const Start& start, Question question) {
  return {rules_of_end(strip, start, question, false), rules_of_end(strip, start, question, true)};
}

}  // namespace gamesweep::zigzag::strips
