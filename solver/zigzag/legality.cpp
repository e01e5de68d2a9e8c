#include "solver/zigzag/legality.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace gamesweep::zigzag {
namespace {

std::string cell_words(Cell cell) { return "cell " + std::to_string(index(cell)); }

void require_edges(const Board& board) {
  const bool sorted = std::ranges::all_of(board.adjacent, std::ranges::is_sorted);
  for (std::size_t number = 0; number < board.size(); ++number) {
    const Cell from = cell_at(number);
    for (const Cell to : board.neighbours(from)) {
      require_cell(board.size(), to, "a neighbour");
      if (to == from) throw std::invalid_argument(cell_words(from) + " is its own neighbour");
      const std::vector<Cell>& back = board.neighbours(to);
      if (sorted ? std::ranges::binary_search(back, from) : std::ranges::count(back, from) != 0) continue;
      throw std::invalid_argument("the edge from " + cell_words(from) + " to " + cell_words(to) +
                                  " has no way back");
    }
  }
}

}  // namespace

void require_rules(const Board& board, std::span<const Cell> goals) {
  const std::size_t filled =
      std::accumulate(board.shape.begin(), board.shape.end(), std::size_t{1}, std::multiplies{});
  if (!board.shape.empty() && filled != board.size()) {
    throw std::invalid_argument("the board's cells do not fill its shape");
  }
  require_edges(board);
  for (const Cell goal : goals) {
    require_cell(board.size(), goal, "a goal");
    if (std::ranges::count(goals, goal) > 1) {
      throw std::invalid_argument(cell_words(goal) + " is the goal of two players");
    }
  }
}

void require_path(const Board& board, std::span<const Cell> goals, std::span<const Cell> path) {
  require_cells(board.size(), goals, "a goal");
  if (path.empty()) throw std::invalid_argument("the path has no start");
  require_cells(board.size(), path, "a step of the path");
  std::vector<bool> visited(path.size() > 1 ? board.size() : 0);
  for (std::size_t step = 1; step < path.size(); ++step) {
    const Cell from = path[step - 1];
    const Cell to = path[step];
    visited[index(from)] = true;
    if (std::ranges::count(goals, from) != 0) {
      throw std::invalid_argument("the path goes on from the goal at " + cell_words(from));
    }
    if (std::ranges::count(board.neighbours(from), to) == 0) {
      throw std::invalid_argument("the path jumps from " + cell_words(from) + " to " + cell_words(to));
    }
    if (visited[index(to)]) throw std::invalid_argument("the path visits " + cell_words(to) + " twice");
  }
}

}  // namespace gamesweep::zigzag
