#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

// The boards of all games, as graphs.
namespace gamesweep::boards {

// A vertex of the board. On a lattice, cells are numbered row by row (the last dimension runs fastest).
enum class Cell : std::uint32_t {};

constexpr std::size_t index(Cell cell) { return static_cast<std::size_t>(cell); }
constexpr Cell cell_at(std::size_t number) { return static_cast<Cell>(number); }

// An undirected graph without loops or repeated edges.
struct Board {
  std::vector<std::vector<Cell>> adjacent;
  // The extents of the lattice that the cells fill, or empty for a graph without coordinates. A hole is a
  // cell without neighbours.
  std::vector<int> shape;

  [[nodiscard]] std::size_t size() const { return adjacent.size(); }
  [[nodiscard]] const std::vector<Cell>& neighbours(Cell cell) const { return adjacent[index(cell)]; }
};

using Edge = std::pair<Cell, Cell>;

// Loops and repeated edges are dropped.
Board make_graph(std::size_t cells, std::span<const Edge> edges);

// Throws std::invalid_argument unless the cell is one of so many. `role` says what it is, as in "the goal".
void require_cell(std::size_t cells, Cell cell, std::string_view role);
void require_cells(std::size_t cells, std::span<const Cell> list, std::string_view role);

// A colour, 0 or 1, for each cell so that neighbours differ; nothing if the board has an odd cycle. The first
// cell of each connected part has colour 0.
std::optional<std::vector<std::uint8_t>> two_colouring(const Board& board);

inline constexpr int unreachable = -1;

// The fewest moves from `origin` to each cell of the empty board, by ways that end at any of `stops`.
std::vector<int> distances_from(const Board& board, Cell origin, std::span<const Cell> stops = {});

}  // namespace gamesweep::boards
