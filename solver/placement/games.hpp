#pragma once

#include <array>
#include <optional>
#include <vector>

#include "solver/boards/lattice.hpp"
#include "solver/placement/move_graph.hpp"

// The rules of the board games. Each throws std::length_error if the board has over `most_moves` moves.
namespace gamesweep::placement {

// Where a game is played.
struct Field {
  explicit Field(const boards::Lattice& given) : board(given.board()), lattice(given) {}
  explicit Field(boards::Board graph) : board(std::move(graph)) {}

  boards::Board board;
  std::optional<boards::Lattice> lattice;     // Empty for a graph.
  std::array<std::vector<Cell>, 2> coloured;  // Left's and Right's cells, in Col and Snort.
};

// A move covers two free neighbours. On a lattice this is Cram.
MoveGraph arc_kayles(const Field& field);
// A move takes a free cell, and its neighbours with it.
MoveGraph node_kayles(const Field& field);
// A move colours a free cell that has no neighbour in the mover's colour; in Snort, none in the opponent's.
MoveGraph col(const Field& field);
MoveGraph snort(const Field& field);

// The cells of a tile, as rows and columns. It may be laid wherever it fits on a flat lattice, but is not
// turned.
using Tile = std::vector<std::array<int, 2>>;
// The same in every turn and mirror image of the square grid.
std::vector<Tile> turned_every_way(const Tile& tile);
// Left's tiles and Right's. These two throw std::invalid_argument unless the field is a lattice of two
// dimensions.
MoveGraph tiling(const Field& field, const std::array<std::vector<Tile>, 2>& tiles);
// Left covers two cells of a column, and Right two of a row.
MoveGraph domineering(const Field& field);

}  // namespace gamesweep::placement
