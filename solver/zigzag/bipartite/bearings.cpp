#include "solver/zigzag/bipartite/bearings.hpp"

#include <algorithm>
#include <utility>

#include "solver/zigzag/boards.hpp"

namespace gamesweep::zigzag::bipartite {
namespace {

void add_coordinates(const Shape& shape, Cell goal, std::vector<Bearing>& bearings) {
  const Coordinates corner = coordinates(shape, goal);
  const auto from_corner = [&](std::size_t axis, int value) {
    return static_cast<std::int16_t>(2 * corner[axis] < shape[axis] ? value : shape[axis] - 1 - value);
  };
  auto bearing = bearings.begin();
  for (int row = 0; row < shape[0]; ++row) {
    for (int col = 0; col < shape[1]; ++col, ++bearing) {
      bearing->along = from_corner(0, row);
      bearing->across = from_corner(1, col);
      if (shape[1] > shape[0]) std::swap(bearing->along, bearing->across);
    }
  }
}

}  // namespace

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
  if (board.shape.size() == 2) add_coordinates(board.shape, goal, bearings);
  return bearings;
}

}  // namespace gamesweep::zigzag::bipartite
