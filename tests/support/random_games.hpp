#pragma once

#include <algorithm>
#include <cstddef>
#include <random>
#include <span>
#include <vector>

#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag {

inline constexpr std::array all_stuck_rules{Stuck::draw, Stuck::loses, Stuck::wins, Stuck::keep_reachable};

// Seeded boards and positions that are small enough for plain minimax.
class RandomGames {
 public:
  explicit RandomGames(std::size_t seed) : engine_(seed) {}

  int between(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1U)); }

  Cell any_cell(std::size_t among) { return cell_at(engine_() % among); }

  // Distinct cells.
  std::vector<Cell> cells(std::size_t among, std::size_t count) {
    std::vector<Cell> chosen;
    while (chosen.size() < count) {
      const Cell cell = any_cell(among);
      if (std::ranges::count(chosen, cell) == 0) chosen.push_back(cell);
    }
    return chosen;
  }

  // `size` is about the most cells that a square grid gets. Grids with more edges get fewer.
  Lattice lattice(int size) {
    Lattice result{.grid = static_cast<Grid>(between(0, 4))};
    const bool sparse = result.grid == Grid::square || result.grid == Grid::honeycomb;
    const auto most = static_cast<std::size_t>(sparse ? size : size * 2 / 3);
    do {
      result.shape.resize(has_dimensions(result.grid, 3) && between(0, 3) == 0 ? between(1, 4) : 2);
      for (int& extent : result.shape) extent = between(1, 7);
    } while (cell_count(result.shape) > most || cell_count(result.shape) < most / 2);
    if (result.shape.size() == 2 && between(0, 1) == 0)
      result.holes = cells(cell_count(result.shape), between(1, 3));
    std::ranges::sort(result.holes);
    return result;
  }

  Board graph(int size) {
    const int count = between(size / 3, size * 2 / 3);
    const bool bipartite = between(0, 2) == 0;
    std::vector<Edge> edges;
    for (int tries = between(count, 2 * count) * (bipartite ? 2 : 1); tries > 0; --tries) {
      const std::vector<Cell> ends = cells(count, 2);
      if (!bipartite || (index(ends[0]) + index(ends[1])) % 2 == 1) edges.emplace_back(ends[0], ends[1]);
    }
    return make_graph(count, edges);
  }

  Board bipartite_lattice(int most_cells, Grid grid = Grid::square) {
    const int rows = between(1, 7);
    const Shape shape{rows, std::max(3, between(most_cells / 2, most_cells) / rows)};
    std::vector<Cell> holes(static_cast<std::size_t>(std::max(0, between(-3, 3))));
    for (Cell& hole : holes) hole = any_cell(cell_count(shape));
    return make_lattice(shape, grid, holes);
  }

  // `padding` cells without neighbours come first, so that a small game can use a wide bitboard.
  Board bipartite_graph(int cells, int padding = 0) {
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
      std::swap(cells[left - 1], cells[engine_() % left]);
    std::ranges::stable_partition(cells, [&](Cell cell) { return !board.neighbours(cell).empty(); });
    return {std::move(board), {cells[0], cells[1]}};
  }

  Board board(int size) { return between(0, 3) == 0 ? graph(size) : lattice(size).board(); }

  Rules rules(int size, Stuck stuck) {
    Rules result{.board = board(size), .stuck = stuck};
    std::ranges::copy(cells(result.board.size(), 2), result.goals.begin());
    if (between(0, 2) == 0) result.goals = {cell_at(0), cell_at(result.board.size() - 1)};
    return result;
  }

  // The same game among `size` cells, most of them holes, so that it needs wide bitboards.
  Rules scattered(const Rules& rules, std::size_t size) {
    const std::vector<Cell> places = cells(size, rules.board.size());
    std::vector<Edge> edges;
    for (std::size_t from = 0; from < places.size(); ++from) {
      for (const Cell to : rules.board.adjacent[from]) edges.emplace_back(places[from], places[index(to)]);
    }
    return {
        make_graph(size, edges), {places[index(rules.goals[0])], places[index(rules.goals[1])]}, rules.stuck};
  }

  // From `start`, after up to `moves` legal moves that enter no goal.
  Position position(const Board& board, std::span<const Cell> goals, Stuck stuck, Cell start, int moves) {
    Position result{{start}};
    for (; moves > 0; --moves) {
      std::vector<Cell> legal = legal_moves(board, goals, stuck, result.path);
      std::erase_if(legal, [&](Cell move) { return std::ranges::count(goals, move) != 0; });
      if (legal.empty()) break;
      result.path.push_back(legal[engine_() % legal.size()]);
    }
    return result;
  }

  Position position(const Rules& rules, Cell start, int moves) {
    return position(rules.board, rules.goals, rules.stuck, start, moves);
  }

  // One for each start that has a neighbour, half of them some moves into the game.
  std::vector<Position> positions(const Board& board, std::span<const Cell> goals, Stuck stuck) {
    std::vector<Position> result;
    for (std::size_t number = 0; number < board.size(); ++number) {
      const Cell start = cell_at(number);
      if (std::ranges::count(goals, start) != 0 || board.neighbours(start).empty()) continue;
      result.push_back(position(board, goals, stuck, start, between(0, 1) * between(1, 5)));
    }
    return result;
  }
  std::vector<Position> positions(const Rules& rules) {
    return positions(rules.board, rules.goals, rules.stuck);
  }

 private:
  std::mt19937 engine_;
};

}  // namespace gamesweep::zigzag
