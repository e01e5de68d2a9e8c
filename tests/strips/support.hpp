#pragma once

#include <random>
#include <string>

#include "solver/zigzag/strips/strip_solver.hpp"

namespace gamesweep::zigzag::strips {

inline constexpr std::size_t plenty = std::size_t{1} << 30;

inline Strip diagonal_strip(int rows, Grid grid = Grid::square, Stuck stuck = Stuck::draw) {
  return {rows, grid, false, stuck, {{{0, false}, {rows - 1, true}}}};
}

// The most rows that are quick to test.
inline int test_rows(Grid grid) {
  return grid == Grid::king ? 2 : grid == Grid::honeycomb || grid == Grid::square ? 4 : 3;
}

inline Strip random_strip(std::mt19937& random) {
  const auto below = [&](int bound) { return static_cast<int>(random() % static_cast<unsigned>(bound)); };
  Strip strip;
  strip.grid = static_cast<Grid>(below(5));
  strip.rows = test_rows(strip.grid) - (below(2) == 0 ? below(test_rows(strip.grid)) : 0);
  strip.upright = below(2) == 0;
  strip.stuck = below(2) == 0 ? Stuck::draw : static_cast<Stuck>(below(3));
  while (strip.goals[0] == strip.goals[1]) {
    for (Goal& goal : strip.goals) goal = {below(strip.rows), below(2) == 0};
  }
  return strip;
}

inline std::string described(const Strip& strip, const Start& start = {}) {
  std::string text = std::to_string(strip.rows) + 'x' + std::to_string(start.cols) + ' ' +
                     std::string(name(strip.grid)) + (strip.upright ? " upright " : " ") +
                     std::string(name(strip.stuck));
  for (const Goal goal : strip.goals)
    text += ' ' + std::to_string(goal.row) + (goal.in_last_column ? ",last" : ",0");
  return text + " from " + std::to_string(start.place.row) + ',' + std::to_string(start.place.col);
}

}  // namespace gamesweep::zigzag::strips
