#include "solver/zigzag/boards.hpp"

#include <gtest/gtest.h>

#include <string>

#include "tests/support/reference_zigzag.hpp"

namespace gamesweep::zigzag {
namespace {

std::size_t edge_count(const Board& board) {
  std::size_t ends = 0;
  for (const auto& neighbours : board.adjacent) ends += neighbours.size();
  return ends / 2;
}

// In the notation of Dave Boll's tables (rec.games.abstract, 18 January 1993).
std::string reference_map(int rows, int cols, Grid grid) {
  ReferenceSolver reference(diagonal_rules({rows, cols}, grid));
  std::string map = "*";
  for (int cell = 1; cell + 1 < rows * cols; ++cell) {
    if (cell % cols == 0) map += '/';
    map += "?WLT"[static_cast<int>(reference.outcome(cell_at(cell)))];
  }
  return map + "*";
}

TEST(Boards, EachGridHasItsEdges) {
  EXPECT_EQ(edge_count(make_lattice({3, 4})), 17U);
  EXPECT_EQ(edge_count(make_lattice({3, 4}, Grid::king)), 29U);
  EXPECT_EQ(edge_count(make_lattice({3, 4}, Grid::hex)), 23U);
  EXPECT_EQ(edge_count(make_lattice({3, 4}, Grid::honeycomb)), 13U);
  EXPECT_EQ(edge_count(make_lattice({2, 2, 2, 2})), 32U);
  EXPECT_EQ(edge_count(make_lattice({2, 1, 2, 2}, Grid::king)), 28U);
  EXPECT_THROW(make_lattice({2, 2, 2}, Grid::hex), std::invalid_argument);
}

TEST(Boards, AHoleHasNoNeighbours) {
  const Board ring = make_lattice({3, 3}, Grid::square, std::array{cell_at(4)});
  EXPECT_TRUE(ring.neighbours(cell_at(4)).empty());
  EXPECT_EQ(edge_count(ring), 8U);
  EXPECT_EQ(distances_from(ring, cell_at(1))[7], 4);
  EXPECT_EQ(distances_from(ring, cell_at(1))[4], unreachable);
}

TEST(Boards, GraphsDropLoopsAndRepeatedEdges) {
  const std::vector<Edge> edges{{cell_at(0), cell_at(1)}, {cell_at(1), cell_at(0)}, {cell_at(2), cell_at(2)}};
  EXPECT_EQ(edge_count(make_graph(3, edges)), 1U);
}

TEST(Boards, OnlyBoardsWithoutOddCyclesHaveTwoColours) {
  EXPECT_EQ(two_colouring(make_lattice({2, 3})), (std::vector<std::uint8_t>{0, 1, 0, 1, 0, 1}));
  EXPECT_TRUE(two_colouring(make_lattice({4, 5}, Grid::honeycomb)));
  EXPECT_FALSE(two_colouring(make_lattice({2, 2}, Grid::hex)));
}

TEST(ReferenceSolver, ReproducesBollsTables) {
  EXPECT_EQ(reference_map(3, 4, Grid::king), "*WWL/WWWW/LWW*");
  EXPECT_EQ(reference_map(4, 4, Grid::hex), "*WTL/WWLT/TLWW/LTW*");
  EXPECT_EQ(reference_map(4, 4, Grid::hex_acute), "*WWW/WWWW/WWWW/WWW*");
}

}  // namespace
}  // namespace gamesweep::zigzag
