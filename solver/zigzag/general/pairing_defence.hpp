#pragma once

#include <vector>

#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag {

// What a matching alone shows about the player to move, the attacker. Under `draw` a cell is *useless* if
// entering it cannot win, and under `loses` if that loses. Other rules have no such argument.
struct PairingDefence {
  // A useless cell, and the mate that the defender answers it with. From a mate the attacker can go on only
  // to useless cells, or beside the defender's goal. Cells that play cannot reach are left out.
  std::vector<Edge> pairs;
  std::vector<Cell> settled_moves;  // The legal moves into those cells.
  bool settles_all = false;         // Any other legal move loses at once, or on the next move.
};

// Exact on a bipartite board; on another it may miss a pairing. The game is not over.
PairingDefence pairing_defence(const Rules& rules, const Position& position);

}  // namespace gamesweep::zigzag
