#include "solver/boards/board.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace gamesweep::boards {
namespace {

// Gives each cell that `origin` reaches its distance.
void spread_distances(const Board& board, Cell origin, std::span<const Cell> stops,
                      std::vector<int>& distance) {
  std::vector<Cell> queue{origin};
  distance[index(origin)] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Cell cell = queue[next];
    for (const Cell neighbour : board.neighbours(cell)) {
      if (distance[index(neighbour)] != unreachable) continue;
      distance[index(neighbour)] = distance[index(cell)] + 1;
      if (std::ranges::find(stops, neighbour) == stops.end()) queue.push_back(neighbour);
    }
  }
}

}  // namespace

Board make_graph(std::size_t cells, std::span<const Edge> edges) {
  Board board{.adjacent = std::vector<std::vector<Cell>>(cells)};
  for (const auto& [from, to] : edges) {
    if (from == to) continue;
    board.adjacent.at(index(from)).push_back(to);
    board.adjacent.at(index(to)).push_back(from);
  }
  for (std::vector<Cell>& neighbours : board.adjacent) {
    std::ranges::sort(neighbours);
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  }
  return board;
}

void require_cell(std::size_t cells, Cell cell, std::string_view role) {
  if (index(cell) < cells) return;
  throw std::invalid_argument(std::string(role) + " is cell " + std::to_string(index(cell)) +
                              ", but the board has " + std::to_string(cells) + " cells");
}

void require_cells(std::size_t cells, std::span<const Cell> list, std::string_view role) {
  for (const Cell cell : list) require_cell(cells, cell, role);
}

std::optional<std::vector<std::uint8_t>> two_colouring(const Board& board) {
  std::vector<int> distance(board.size(), unreachable);
  std::vector<std::uint8_t> colour(board.size());
  for (std::size_t number = 0; number < board.size(); ++number) {
    if (distance[number] == unreachable) spread_distances(board, cell_at(number), {}, distance);
    colour[number] = static_cast<std::uint8_t>(distance[number] % 2);
    for (const Cell neighbour : board.adjacent[number]) {
      if (distance[index(neighbour)] == distance[number]) return std::nullopt;
    }
  }
  return colour;
}

std::vector<int> distances_from(const Board& board, Cell origin, std::span<const Cell> stops) {
  require_cell(board.size(), origin, "the origin");
  std::vector<int> distance(board.size(), unreachable);
  spread_distances(board, origin, stops, distance);
  return distance;
}

}  // namespace gamesweep::boards
