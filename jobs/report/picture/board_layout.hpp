#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "jobs/game/figures.hpp"

namespace gamesweep::jobs::picture {

struct Label {
  Point centre;
  std::string text;
};

// Where a board's cells lie, so that neighbours in the game are neighbours in the picture.
struct BoardLayout {
  double pitch = 0;  // The width of a cell with its gap.
  std::vector<Point> centres;
  std::vector<std::size_t> panels;  // Of each cell: its layer, or its band of a long board.
  std::vector<std::pair<std::size_t, std::size_t>> links;  // Between neighbours that share no side.
  std::vector<Label> labels;
  Point extent;
};

BoardLayout lay_out(const BoardFigure& board);

struct GraphPlacement {
  std::vector<Point> points;
  bool edges_clear = true;  // False if some edge passes through another vertex, and so shows another graph.
};

// Vertices are discs of that radius. Quadratic in their number.
GraphPlacement place_vertices(std::size_t count,
                              const std::vector<std::pair<std::size_t, std::size_t>>& edges, double radius);

}  // namespace gamesweep::jobs::picture
