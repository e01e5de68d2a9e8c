#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag {

// Which cells of a lattice are neighbours. All but the first two need two dimensions.
enum class Grid : std::uint8_t {
  square,     // One step along one axis.
  king,       // At most one step along each axis.
  hex,        // Square, with (+1,+1) and (-1,-1).
  hex_acute,  // Square, with (+1,-1) and (-1,+1).
  honeycomb,  // Every horizontal edge, and the edge down from (r,c) where r + c is even.
  knight,     // Two steps along one axis and one along the other.
};

// Which sides of a lattice of two dimensions are joined. `cols` joins the last column to the first, which
// makes a cylinder, and `both` makes a torus.
enum class Wrap : std::uint8_t { none, rows, cols, both };

constexpr bool wraps(Wrap wrap, std::size_t axis) {
  return axis < 2 && (static_cast<unsigned>(wrap) >> axis) % 2 == 1;
}

inline constexpr std::array<std::string_view, 6> grid_names{"square",    "king",      "hex",
                                                            "hex-acute", "honeycomb", "knight"};
inline constexpr std::array<std::string_view, 4> wrap_names{"none", "rows", "cols", "both"};
inline constexpr std::array<std::string_view, 4> stuck_names{"draw", "loses", "wins", "keep-reachable"};

constexpr std::string_view name(Grid grid) { return grid_names[static_cast<std::size_t>(grid)]; }
constexpr std::string_view name(Wrap wrap) { return wrap_names[static_cast<std::size_t>(wrap)]; }
constexpr std::string_view name(Stuck stuck) { return stuck_names[static_cast<std::size_t>(stuck)]; }

constexpr bool has_dimensions(Grid grid, std::size_t dimensions) {
  return grid == Grid::square || grid == Grid::king || dimensions == 2;
}

// The most cells, holes included, of a board that needs a search.
inline constexpr std::size_t max_searched_cells = 1024;

using Shape = std::vector<int>;
using Coordinates = std::vector<int>;
using Edge = std::pair<Cell, Cell>;

std::size_t cell_count(const Shape& shape);
bool contains(const Shape& shape, const Coordinates& point);
// A point or cell outside the shape throws std::invalid_argument.
Cell cell_at(const Shape& shape, const Coordinates& point);
Coordinates coordinates(const Shape& shape, Cell cell);

// Throws std::invalid_argument if the grid does not exist in that many dimensions.
Board make_lattice(const Shape& shape, Grid grid = Grid::square, std::span<const Cell> holes = {});
// Also throws unless `can_wrap`.
Board make_lattice(const Shape& shape, Grid grid, std::span<const Cell> holes, Wrap wrap);

// Whether the grid's pattern goes on across the seam. A honeycomb's repeats only after two cells.
bool can_wrap(const Shape& shape, Grid grid, Wrap wrap);
// Whether every move changes the parity of the sum of the coordinates, so that the board is bipartite.
bool is_chequered(const Shape& shape, Grid grid, Wrap wrap);

// Loops and repeated edges are dropped, since the token can use neither.
Board make_graph(std::size_t cells, std::span<const Edge> edges);

// The classic game: goals in the first and the last cell.
Rules diagonal_rules(const Shape& shape, Grid grid = Grid::square, Stuck stuck = Stuck::draw);

// A colour, 0 or 1, for each cell so that neighbours differ; nothing if the board has an odd cycle. The first
// cell of each connected part has colour 0.
std::optional<std::vector<std::uint8_t>> two_colouring(const Board& board);

inline constexpr int unreachable = -1;

// The fewest moves from `origin` to each cell of the empty board, by ways that end at any of `stops`.
std::vector<int> distances_from(const Board& board, Cell origin, std::span<const Cell> stops = {});

}  // namespace gamesweep::zigzag
