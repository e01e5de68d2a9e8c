#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "jobs/report/picture/board_layout.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::jobs {
namespace {

using Pairs = std::set<std::pair<std::size_t, std::size_t>>;

double apart(const picture::BoardLayout& layout, std::size_t a, std::size_t b) {
  return std::hypot(layout.centres[a].x - layout.centres[b].x, layout.centres[a].y - layout.centres[b].y);
}

// Cells that share a side in the picture, or are joined by a line.
Pairs drawn_neighbours(const picture::BoardLayout& layout) {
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
    EXPECT_EQ(drawn_neighbours(picture::lay_out(blank_board(tiling, {5, 6}, 30))),
              neighbours_in(zigzag::make_lattice({5, 6}, grid)))
        << name(grid);
  }
}

TEST(Geometry, LayersStandApart) {
  const Pairs drawn = drawn_neighbours(picture::lay_out(blank_board(Tiling::square, {3, 4, 2, 3}, 72)));
  Pairs within_layers = neighbours_in(zigzag::make_lattice({3, 4, 2, 3}));
  std::erase_if(within_layers, [](const auto& pair) { return pair.first % 6 != pair.second % 6; });
  EXPECT_EQ(drawn, within_layers);
  EXPECT_EQ(blank_board(Tiling::square, {3, 4, 2, 3}, 72).layer_name(5), "layer 1,2");
}

TEST(Geometry, AGraphInSeveralPartsIsSpreadOut) {
  BoardFigure board = blank_board(Tiling::graph, {}, 9);
  board.names.resize(9);
  board.edges = {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {0, 5}, {6, 7}};
  EXPECT_EQ(drawn_neighbours(picture::lay_out(board)), Pairs(board.edges.begin(), board.edges.end()));
}

double distance_to_edge(Point point, Point from, Point to) {
  double least = 1e9;
  for (int step = 0; step <= 200; ++step) {
    least = std::min(least, std::hypot(std::lerp(from.x, to.x, step / 200.0) - point.x,
                                       std::lerp(from.y, to.y, step / 200.0) - point.y));
  }
  return least;
}

BoardFigure graph_of(std::size_t count, const Pairs& edges) {
  BoardFigure board = blank_board(Tiling::graph, {}, count);
  board.names.resize(count);
  board.edges.assign(edges.begin(), edges.end());
  return board;
}

Pairs complete_graph(std::size_t count) {
  Pairs edges;
  for (std::size_t b = 0; b < count; ++b) {
    for (std::size_t a = 0; a < b; ++a) edges.emplace(a, b);
  }
  return edges;
}

TEST(Geometry, NoEdgePassesThroughAnotherVertex) {
  Pairs petersen;
  for (std::size_t i = 0; i < 5; ++i)
    petersen.insert({{i, (i + 1) % 5}, {i, i + 5}, {i + 5, (i + 2) % 5 + 5}});
  std::vector boards{graph_of(10, petersen), graph_of(9, complete_graph(9)),
                     graph_of(16, neighbours_in(zigzag::make_lattice({2, 2, 2, 2}))),
                     graph_of(27, neighbours_in(zigzag::make_lattice({3, 3, 3})))};
  std::mt19937 random(1);
  for (std::size_t count = 6; count < 40; count += 3) {
    Pairs edges = complete_graph(count);
    std::erase_if(edges, [&](const auto&) { return random() % count > 3; });
    boards.push_back(graph_of(count, edges));
  }
  for (const BoardFigure& board : boards) {
    const picture::BoardLayout layout = picture::lay_out(board);
    EXPECT_EQ(layout.links, board.edges) << board.marks.size() << " vertices";
    for (const auto& [from, to] : layout.links) {
      for (std::size_t cell = 0; cell < board.marks.size(); ++cell) {
        if (cell == from || cell == to) continue;
        EXPECT_GT(distance_to_edge(layout.centres[cell], layout.centres[from], layout.centres[to]),
                  layout.pitch / 2 + 2);
      }
    }
  }
}

TEST(Geometry, AGraphTooDenseToDrawSaysSo) {
  const picture::BoardLayout layout = picture::lay_out(graph_of(60, complete_graph(60)));
  EXPECT_TRUE(layout.links.empty());
  EXPECT_TRUE(std::ranges::any_of(
      layout.labels, [](const auto& label) { return label.text.starts_with("The edges are left out"); }));
}

TEST(Geometry, ALongBoardGoesOnInBands) {
  const picture::BoardLayout layout = picture::lay_out(blank_board(Tiling::square, {2, 120}, 240));
  Pairs within_bands = neighbours_in(zigzag::make_lattice({2, 120}));
  std::erase_if(within_bands,
                [](const auto& pair) { return pair.first % 120 / 50 != pair.second % 120 / 50; });
  EXPECT_EQ(drawn_neighbours(layout), within_bands);
  EXPECT_LT(layout.extent.x, 800);
}

TEST(Geometry, AChessBoardHasItsFirstRankAtTheBottom) {
  BoardFigure board = blank_board(Tiling::hex_left, {3, 28}, 84);
  board.chess = true;
  const picture::BoardLayout layout = picture::lay_out(board);
  EXPECT_GT(layout.centres.front().y, layout.centres.back().y);
  EXPECT_EQ(drawn_neighbours(layout), neighbours_in(zigzag::make_lattice({3, 28}, zigzag::Grid::hex)));
  EXPECT_EQ(board.col_label(27) + board.row_label(0), "ab1");
}

TEST(Geometry, AWindowHoldsTheCellThatItIsAround) {
  BoardFigure board = blank_board(Tiling::square, {13, 11, 3}, 429);
  for (std::size_t cell = 0; cell < board.marks.size(); ++cell) {
    board.ringed = cell;
    const BoardFigure part = board.window(4, 5, 2, cell);
    const std::size_t place = part.ringed.value();
    EXPECT_EQ(board.cell(std::stoul(part.row_label(place / part.layers() / part.cols())),
                         std::stoul(part.col_label(place / part.layers() % part.cols())),
                         part.first_layer + place % part.layers()),
              cell);
  }
}

}  // namespace
}  // namespace gamesweep::jobs
