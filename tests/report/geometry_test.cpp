#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "jobs/report/svg/board_layout.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::jobs {
namespace {

using Pairs = std::set<std::pair<std::size_t, std::size_t>>;

double apart(const svg::BoardLayout& layout, std::size_t a, std::size_t b) {
  return std::hypot(layout.centres[a].x - layout.centres[b].x, layout.centres[a].y - layout.centres[b].y);
}

// Cells that share a side in the picture, or are joined by a line.
Pairs drawn_neighbours(const svg::BoardLayout& layout) {
  Pairs pairs;
  for (const auto& [a, b] : layout.links) pairs.insert(std::minmax(a, b));
  for (std::size_t b = 0; b < layout.centres.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      EXPECT_GT(apart(layout, a, b), layout.pitch - 0.01) << "cells " << a << " and " << b << " overlap";
      if (apart(layout, a, b) < layout.pitch + 0.01) pairs.emplace(a, b);
    }
  }
  return pairs;
}

Pairs neighbours_in(const zigzag::Board& board) {
  Pairs pairs;
  for (std::size_t a = 0; a < board.size(); ++a) {
    for (const zigzag::Cell b : board.adjacent[a]) {
      if (a < index(b)) pairs.emplace(a, index(b));
    }
  }
  return pairs;
}

BoardFigure blank_board(Tiling tiling, std::vector<std::size_t> shape, std::size_t cells) {
  return {.tiling = tiling, .shape = std::move(shape), .marks = std::vector(cells, Mark::blank)};
}

TEST(Geometry, NeighboursInThePictureAreNeighboursInTheGame) {
  using zigzag::Grid;
  for (const auto& [grid, tiling] : {std::pair{Grid::square, Tiling::square},
                                     {Grid::king, Tiling::king},
                                     {Grid::hex, Tiling::hex_left},
                                     {Grid::hex_acute, Tiling::hex_right},
                                     {Grid::honeycomb, Tiling::honeycomb}}) {
    EXPECT_EQ(drawn_neighbours(svg::lay_out(blank_board(tiling, {5, 6}, 30))),
              neighbours_in(zigzag::make_lattice({5, 6}, grid)))
        << name(grid);
  }
}

TEST(Geometry, LayersStandApart) {
  const Pairs drawn = drawn_neighbours(svg::lay_out(blank_board(Tiling::square, {3, 4, 2, 3}, 72)));
  Pairs within_layers = neighbours_in(zigzag::make_lattice({3, 4, 2, 3}));
  std::erase_if(within_layers, [](const auto& pair) { return pair.first % 6 != pair.second % 6; });
  EXPECT_EQ(drawn, within_layers);
  EXPECT_EQ(blank_board(Tiling::square, {3, 4, 2, 3}, 72).layer_name(5), "layer 1,2");
}

TEST(Geometry, AGraphInSeveralPartsIsSpreadOut) {
  BoardFigure board = blank_board(Tiling::graph, {}, 9);
  board.names.resize(9);
  board.edges = {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {0, 5}, {6, 7}};
  EXPECT_EQ(drawn_neighbours(svg::lay_out(board)), Pairs(board.edges.begin(), board.edges.end()));
}

}  // namespace
}  // namespace gamesweep::jobs
