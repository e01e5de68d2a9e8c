#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "solver/zigzag/boards.hpp"

namespace gamesweep::zigzag {

// Seeded bipartite games for the property tests.
class RandomGames {
 public:
  explicit RandomGames(std::uint64_t seed) : random_(seed) {}

  int between(int low, int high) {
    return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1));
  }
  Cell any_cell(std::size_t cells) { return cell_at(random_() % cells); }

  Board lattice(int most_cells, Grid grid = Grid::square) {
    const int rows = between(1, 7);
    const Shape shape{rows, std::max(3, between(most_cells / 2, most_cells) / rows)};
    std::vector<Cell> holes(static_cast<std::size_t>(std::max(0, between(-3, 3))));
    for (Cell& hole : holes) hole = any_cell(cell_count(shape));
    return make_lattice(shape, grid, holes);
  }

  // `padding` cells without neighbours come first, so that a small game can use a wide bitboard.
  Board graph(int cells, int padding = 0) {
    std::vector<Edge> edges(static_cast<std::size_t>(between(cells, cells * 5 / 2)));
    const int border = between(cells / 2 - 2, cells / 2 + 2);
    for (Edge& edge : edges) {
      edge.first = cell_at(padding + between(0, border - 1));
      edge.second = cell_at(padding + between(border, cells - 1));
    }
    return make_graph(padding + cells, edges);
  }

  // A small patch of cells somewhere on a large lattice of holes.
  Board patch(const Shape& shape, int rows, int cols) {
    const int top = between(0, shape[0] - rows);
    const int left = between(0, shape[1] - cols);
    std::vector<Cell> holes;
    for (std::size_t cell = 0; cell < cell_count(shape); ++cell) {
      const Coordinates point = coordinates(shape, cell_at(cell));
      if (!contains({rows, cols}, {point[0] - top, point[1] - left})) holes.push_back(cell_at(cell));
    }
    return make_lattice(shape, Grid::square, holes);
  }

  // Goals fall on holes only if the board has little else.
  Rules with_goals(Board board) {
    std::vector<Cell> cells(board.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) cells[cell] = cell_at(cell);
    for (std::size_t left = cells.size(); left > 1; --left)
      std::swap(cells[left - 1], cells[random_() % left]);
    std::ranges::stable_partition(cells, [&](Cell cell) { return !board.neighbours(cell).empty(); });
    return {std::move(board), {cells[0], cells[1]}};
  }

  // A walk of up to `steps` moves that enters no goal.
  Position walk(const Rules& rules, Cell start, int steps) {
    Position position{{start}};
    for (; steps > 0; --steps) {
      std::vector<Cell> moves = rules.board.neighbours(position.token());
      std::erase_if(moves, [&](Cell move) {
        return std::ranges::count(position.path, move) + std::ranges::count(rules.goals, move) > 0;
      });
      if (moves.empty()) break;
      position.path.push_back(moves[random_() % moves.size()]);
    }
    return position;
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace gamesweep::zigzag
