#include "solver/placement/games.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

namespace gamesweep::placement {
namespace {

using boards::cell_at;

std::vector<Cell> free_cells(const Field& field) {
  std::vector<bool> is_taken(field.board.size());
  for (const std::vector<Cell>& cells :
       {field.lattice ? field.lattice->holes : std::vector<Cell>(), field.coloured[0], field.coloured[1]}) {
    for (const Cell cell : cells) is_taken.at(index(cell)) = true;
  }
  std::vector<Cell> cells;
  for (std::size_t cell = 0; cell < is_taken.size(); ++cell) {
    if (!is_taken[cell]) cells.push_back(cell_at(cell));
  }
  return cells;
}

bool touches(const Field& field, Cell cell, const std::vector<Cell>& others) {
  const std::vector<Cell>& neighbours = field.board.neighbours(cell);
  return std::ranges::find_first_of(neighbours, others) != neighbours.end();
}

// The reflections of a lattice are those of any of its axes. One that wraps may also be turned half way
// round.
MoveGraph with_mirrors(MoveGraph graph, const Field& field) {
  if (!field.lattice || field.lattice->shape.size() > 4) return graph;
  const boards::Shape& shape = field.lattice->shape;
  std::size_t choices = 1;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) choices *= 3;
  for (std::size_t choice = 1; choice < choices; ++choice) {
    std::vector<Cell> images;
    bool exists = true;
    for (std::size_t cell = 0; cell < field.board.size(); ++cell) {
      boards::Coordinates point = boards::coordinates(shape, cell_at(cell));
      for (std::size_t axis = 0, rest = choice; axis < shape.size(); ++axis, rest /= 3) {
        if (rest % 3 == 1) point[axis] = shape[axis] - 1 - point[axis];
        if (rest % 3 == 2) point[axis] = (point[axis] + shape[axis] / 2) % shape[axis];
        exists &= rest % 3 != 2 || wraps(field.lattice->wrap, axis);
      }
      images.push_back(cell_at(shape, point));
    }
    if (exists) graph.offer_mirror(images);
  }
  return graph;
}

MoveGraph flat_if_so(MoveGraph graph, const Field& field, FlatGame::Rule rule) {
  const std::optional<boards::Lattice>& lattice = field.lattice;
  if (lattice && lattice->shape.size() == 2 && lattice->grid == boards::Grid::square &&
      lattice->wrap == boards::Wrap::none)
    graph.declare({rule, static_cast<std::size_t>(lattice->shape[1])});
  return graph;
}

MoveGraph colouring(const Field& field, bool avoids_own_colour) {
  std::vector<Placement> moves;
  for (const Cell cell : free_cells(field)) {
    for (const Player player : values::both_players) {
      if (!touches(field, cell, field.coloured[index(avoids_own_colour ? player : other(player))]))
        moves.push_back({owner_of(player), {cell}});
    }
  }
  const auto clash = [&](const Placement& one, const Placement& another) {
    return (one.owner == another.owner) == avoids_own_colour && touches(field, one.cells[0], another.cells);
  };
  MoveGraph graph(std::move(moves), clash);
  std::vector<Cell> same(field.board.size());
  for (std::size_t cell = 0; cell < field.board.size(); ++cell) same[cell] = cell_at(cell);
  graph.offer_swap(same);
  return with_mirrors(std::move(graph), field);
}

// Each once. On a board that wraps, a tile may not overlap itself.
std::set<std::vector<Cell>> layings(const Field& field, const std::vector<Tile>& tiles) {
  const boards::Lattice& lattice = *field.lattice;
  const std::vector<Cell> free = free_cells(field);
  std::set<std::vector<Cell>> found;
  for (const Tile& tile : tiles) {
    for (const Cell anchor : free) {
      std::set<Cell> cells;
      for (const auto& offset : tile) {
        boards::Coordinates point = boards::coordinates(lattice.shape, anchor);
        for (std::size_t axis = 0; axis < 2; ++axis) {
          const int side = lattice.shape[axis];
          point[axis] += offset[axis] - tile[0][axis];
          if (wraps(lattice.wrap, axis)) point[axis] = (point[axis] % side + side) % side;
        }
        if (boards::contains(lattice.shape, point) &&
            std::ranges::binary_search(free, cell_at(lattice.shape, point)))
          cells.insert(cell_at(lattice.shape, point));
      }
      if (cells.size() == tile.size()) found.emplace(cells.begin(), cells.end());
    }
  }
  return found;
}

}  // namespace

MoveGraph arc_kayles(const Field& field) {
  std::vector<Placement> moves;
  for (const Cell cell : free_cells(field)) {
    for (const Cell neighbour : field.board.neighbours(cell)) {
      if (cell < neighbour) moves.push_back({Owner::both, {cell, neighbour}});
    }
  }
  MoveGraph graph(std::move(moves));
  graph.declare_arc_kayles();
  return flat_if_so(with_mirrors(std::move(graph), field), field, FlatGame::Rule::cram);
}

MoveGraph node_kayles(const Field& field) {
  std::vector<Placement> moves;
  for (const Cell cell : free_cells(field)) moves.push_back({Owner::both, {cell}});
  const auto clash = [&](const Placement& one, const Placement& another) {
    return touches(field, one.cells[0], another.cells);
  };
  return flat_if_so(with_mirrors(MoveGraph(std::move(moves), clash), field), field,
                    FlatGame::Rule::node_kayles);
}

MoveGraph col(const Field& field) { return colouring(field, true); }
MoveGraph snort(const Field& field) { return colouring(field, false); }

std::vector<Tile> turned_every_way(const Tile& tile) {
  std::vector<Tile> tiles(8, tile);
  for (std::size_t way = 0; way < tiles.size(); ++way) {
    for (auto& [row, col] : tiles[way]) {
      if ((way & 1U) != 0) row = -row;
      if ((way & 2U) != 0) col = -col;
      if ((way & 4U) != 0) std::swap(row, col);
    }
  }
  return tiles;
}

MoveGraph tiling(const Field& field, const std::array<std::vector<Tile>, 2>& tiles) {
  if (!field.lattice || field.lattice->shape.size() != 2)
    throw std::invalid_argument("tiles need a board with rows and columns");
  for (const std::vector<Tile>& own : tiles) {
    if (std::ranges::any_of(own, &Tile::empty)) throw std::invalid_argument("a tile needs a cell");
  }
  const std::set<std::vector<Cell>> left = layings(field, tiles[0]);
  const std::set<std::vector<Cell>> right = layings(field, tiles[1]);
  std::vector<Placement> moves;
  moves.reserve(left.size() + right.size());
  for (const std::vector<Cell>& cells : left)
    moves.push_back({right.contains(cells) ? Owner::both : Owner::left, cells});
  for (const std::vector<Cell>& cells : right) {
    if (!left.contains(cells)) moves.push_back({Owner::right, cells});
  }
  MoveGraph graph(std::move(moves));
  if (const auto side = static_cast<std::size_t>(field.lattice->shape[0]);
      side * side == field.board.size()) {
    std::vector<Cell> transposed(side * side);
    for (std::size_t cell = 0; cell < side * side; ++cell)
      transposed[cell] = cell_at(cell % side * side + cell / side);
    graph.offer_swap(transposed);
  }
  return with_mirrors(std::move(graph), field);
}

MoveGraph domineering(const Field& field) {
  const Tile upright{{0, 0}, {1, 0}};
  const Tile level{{0, 0}, {0, 1}};
  return flat_if_so(tiling(field, {std::vector(1, upright), std::vector(1, level)}), field,
                    FlatGame::Rule::domineering);
}

}  // namespace gamesweep::placement
