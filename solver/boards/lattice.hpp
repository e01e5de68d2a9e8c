#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "solver/boards/board.hpp"

namespace gamesweep::boards {

// Which cells of a lattice are neighbours. All but the first two need two dimensions.
enum class Grid : std::uint8_t {
  square,     // One step along one axis.
  king,       // At most one step along each axis.
  hex,        // Square, with (+1,+1) and (-1,-1).
  hex_acute,  // Square, with (+1,-1) and (-1,+1).
  honeycomb,  // Every horizontal edge, and the edge down from (r,c) where r + c is even.
  knight,     // Two steps along one axis and one along the other.
  queen,      // Any distance along a row, a column or a diagonal, also over holes.
};

// Which sides of a lattice of two dimensions are joined. `cols` joins the last column to the first, which
// makes a cylinder, and `both` makes a torus.
enum class Wrap : std::uint8_t { none, rows, cols, both };

constexpr bool wraps(Wrap wrap, std::size_t axis) {
  return axis < 2 && (static_cast<unsigned>(wrap) >> axis) % 2 == 1;
}

inline constexpr std::array<std::string_view, 7> grid_names{"square",    "king",   "hex",  "hex-acute",
                                                            "honeycomb", "knight", "queen"};
inline constexpr std::array<std::string_view, 4> wrap_names{"none", "rows", "cols", "both"};

constexpr std::string_view name(Grid grid) { return grid_names[static_cast<std::size_t>(grid)]; }
constexpr std::string_view name(Wrap wrap) { return wrap_names[static_cast<std::size_t>(wrap)]; }

constexpr bool has_dimensions(Grid grid, std::size_t dimensions) {
  return grid == Grid::square || grid == Grid::king || dimensions == 2;
}

using Shape = std::vector<int>;
using Coordinates = std::vector<int>;

std::size_t cell_count(const Shape& shape);
bool contains(const Shape& shape, const Coordinates& point);
// A point or cell outside the shape throws std::invalid_argument.
Cell cell_at(const Shape& shape, const Coordinates& point);
Coordinates coordinates(const Shape& shape, Cell cell);

// Whether the grid's pattern goes on across the seam. A honeycomb's repeats only after two cells.
bool can_wrap(const Shape& shape, Grid grid, Wrap wrap);
// Whether every move changes the parity of the sum of the coordinates, so that the board is bipartite.
bool is_chequered(const Shape& shape, Grid grid, Wrap wrap);

// Throws std::invalid_argument if the grid does not exist in that many dimensions, or cannot wrap so.
Board make_lattice(const Shape& shape, Grid grid = Grid::square, std::span<const Cell> holes = {},
                   Wrap wrap = Wrap::none);

struct Lattice {
  Shape shape;
  Grid grid = Grid::square;
  std::vector<Cell> holes;  // Ascending.
  Wrap wrap = Wrap::none;

  [[nodiscard]] bool exists() const {
    return has_dimensions(grid, shape.size()) && can_wrap(shape, grid, wrap);
  }
  [[nodiscard]] bool is_chequered() const { return boards::is_chequered(shape, grid, wrap); }
  [[nodiscard]] Board board() const { return make_lattice(shape, grid, holes, wrap); }
  bool operator==(const Lattice&) const = default;
};

}  // namespace gamesweep::boards
