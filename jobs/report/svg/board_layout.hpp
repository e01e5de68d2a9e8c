#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "jobs/game/figures.hpp"

namespace gamesweep::jobs::svg {

struct Label {
  Point centre;
  std::string text;
};

// Where a board's cells lie, so that neighbours in the game are neighbours in the picture.
struct BoardLayout {
  double pitch = 0;  // The width of a cell with its gap.
  std::vector<Point> centres;
  std::vector<std::pair<std::size_t, std::size_t>> links;  // Between neighbours that share no side.
  std::vector<Label> labels;
  Point extent;
};

BoardLayout lay_out(const BoardFigure& board);

// Places for a graph's vertices, with an edge about one unit long. Quadratic in the number of vertices.
std::vector<Point> place_vertices(std::size_t count,
                                  const std::vector<std::pair<std::size_t, std::size_t>>& edges);

}  // namespace gamesweep::jobs::svg
