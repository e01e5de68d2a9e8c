#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/boards/board.hpp"

namespace gamesweep::zigzag {

// Cells, boards, lattices and symmetries are Zigzag's words too.
using namespace boards;

enum class Side : std::uint8_t { a, b };

constexpr Side other(Side side) { return side == Side::a ? Side::b : Side::a; }

// What happens when the token cannot move.
enum class Stuck : std::uint8_t { draw, loses, wins, keep_reachable };

// Everything that stays the same through a two-player game.
struct Rules {
  Board board;
  std::array<Cell, 2> goals{};
  Stuck stuck = Stuck::draw;

  [[nodiscard]] Cell goal(Side side) const { return goals[static_cast<std::size_t>(side)]; }
};

// The cells that the token has visited, from the start. A moves first.
struct Position {
  std::vector<Cell> path;

  [[nodiscard]] Cell token() const { return path.back(); }
  [[nodiscard]] Side to_move() const { return path.size() % 2 == 1 ? Side::a : Side::b; }
};

}  // namespace gamesweep::zigzag
