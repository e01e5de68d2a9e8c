#include "solver/zigzag/bipartite/bearings.hpp"

#include <algorithm>

#include "solver/zigzag/boards.hpp"

namespace gamesweep::zigzag::bipartite {

std::vector<Bearing> take_bearings(const Board& board, Cell goal) {
  const std::vector<int> from_goal = distances_from(board, goal);
  const std::size_t most_neighbours = std::ranges::max(board.adjacent, {}, &std::vector<Cell>::size).size();
  std::vector<Bearing> bearings(board.size());
  std::vector<Cell> queue;
  for (std::size_t cell = 0; cell < board.size(); ++cell) {
    bearings[cell].from_goal = static_cast<std::int16_t>(from_goal[cell]);
    if (board.adjacent[cell].size() < most_neighbours) {
      queue.push_back(cell_at(cell));
    } else {
      bearings[cell].from_rim = unreachable;
    }
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto distance = static_cast<std::int16_t>(bearings[index(queue[next])].from_rim + 1);
    for (const Cell neighbour : board.neighbours(queue[next])) {
      if (bearings[index(neighbour)].from_rim != unreachable) continue;
      bearings[index(neighbour)].from_rim = distance;
      queue.push_back(neighbour);
    }
  }
  return bearings;
}

}  // namespace gamesweep::zigzag::bipartite
