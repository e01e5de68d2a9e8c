#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace gamesweep::zigzag {

// A vertex of the board. On a lattice, cells are numbered row by row (the last dimension runs fastest).
enum class Cell : std::uint32_t {};

constexpr std::size_t index(Cell cell) { return static_cast<std::size_t>(cell); }
constexpr Cell cell_at(std::size_t number) { return static_cast<Cell>(number); }

enum class Side : std::uint8_t { a, b };

constexpr Side other(Side side) { return side == Side::a ? Side::b : Side::a; }

// What happens when the token cannot move.
enum class Stuck : std::uint8_t { draw, loses, wins, keep_reachable };

// An undirected graph without loops or repeated edges.
struct Board {
  std::vector<std::vector<Cell>> adjacent;
  // The extents of the lattice that the cells fill, or empty for a graph without coordinates. A hole is a
  // cell without neighbours.
  std::vector<int> shape;

  [[nodiscard]] std::size_t size() const { return adjacent.size(); }
  [[nodiscard]] const std::vector<Cell>& neighbours(Cell cell) const { return adjacent[index(cell)]; }
};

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
