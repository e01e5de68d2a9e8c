#pragma once

#include <cstdint>
#include <vector>

#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag::bipartite {

// Where a cell lies, in moves on the empty board. It guides the order of moves, and nothing else.
struct Bearing {
  std::int16_t from_rim = 0;  // The rim is the cells with fewer neighbours than the most that any has.
  std::int16_t from_goal = 0;
  // In two dimensions: the coordinates on the longer and the shorter axis, from the corner nearest the goal.
  std::int16_t along = 0;
  std::int16_t across = 0;
};

// By cell.
std::vector<Bearing> take_bearings(const Board& board, Cell goal);

}  // namespace gamesweep::zigzag::bipartite
