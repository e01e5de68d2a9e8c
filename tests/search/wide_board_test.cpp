// Games whose regions fill many words of a bitboard, against the general search.
#include <gtest/gtest.h>

#include "solver/zigzag/bipartite/bipartite_prover.hpp"
#include "solver/zigzag/bipartite/window.hpp"
#include "solver/zigzag/general/general_prover.hpp"
#include "tests/support/random_games.hpp"

namespace gamesweep::zigzag {
namespace {

// A road that winds over the whole board, and widens into a few rooms. The goals are at its ends.
Rules winding_road(const Shape& shape, RandomGames& games) {
  const int rows = shape[0];
  const int cols = shape[1];
  std::vector<bool> open(cell_count(shape));
  Cell last{};
  const auto pave = [&](int row, int col) { open[index(cell_at(shape, {row, col}))] = true; };
  for (int row = 0; row < rows; ++row) {
    const int turn = row / 4 % 2 == 0 ? cols - 1 : 0;
    last = cell_at(shape, {row, turn});
    pave(row, turn);
    for (int col = 0; col < cols && row % 4 == 0; ++col) pave(row, col);
  }
  for (int room = 0; room < 4; ++room) {
    const int top = 4 * games.between(0, (rows - 3) / 4);
    const int left = games.between(0, cols - 3);
    const int depth = games.between(2, 3);
    for (int cell = 0; cell < 3 * depth; ++cell) pave(top + cell / 3, left + cell % 3);
  }
  std::vector<Cell> holes;
  for (std::size_t cell = 0; cell < open.size(); ++cell) {
    if (!open[cell]) holes.push_back(cell_at(cell));
  }
  return {make_lattice(shape, Grid::square, holes), {last, cell_at(0)}};
}

// Returns how many of the questions were won.
int expect_same_verdicts(const Rules& rules, RandomGames& games, int starts) {
  MemoryPool memory(1 << 26);
  const std::unique_ptr<Prover> tuned = make_bipartite_prover(rules, memory, 1);
  const std::unique_ptr<Prover> general = make_general_prover(rules, memory);
  Budget budget;
  int wins = 0;
  while (starts > 0) {
    const Cell start = games.any_cell(rules.board.size());
    if (rules.board.neighbours(start).empty() || std::ranges::count(rules.goals, start) > 0) continue;
    --starts;
    const Position position = games.position(rules, start, games.between(0, 3));
    for (const Side attacker : {Side::a, Side::b}) {
      const Verdict verdict = tuned->can_win(attacker, position, budget).verdict;
      EXPECT_EQ(verdict, general->can_win(attacker, position, budget).verdict) << "from " << index(start);
      wins += verdict == Verdict::yes ? 1 : 0;
    }
  }
  return wins;
}

TEST(WideBoards, WindingRoadsAgreeWithTheGeneralSearch) {
  for (const Shape& shape : {Shape{17, 17}, {15, 19}, {7, 45}, {23, 22}, {32, 32}, {101, 6}}) {
    int wins = 0;
    for (int seed = 0; seed < 4; ++seed) {
      SCOPED_TRACE(testing::Message() << shape[0] << "x" << shape[1] << ", seed " << seed);
      RandomGames games(seed);
      Rules rules = winding_road(shape, games);
      if (seed == 3) rules.board.shape.clear();  // As a graph.
      wins += expect_same_verdicts(rules, games, 8);
    }
    EXPECT_GT(wins, 4);
  }
}

TEST(WideBoards, AWindowKeepsEveryCellThatFitsIt) {
  using bipartite::VectorSet;
  for (std::size_t first = 0; first < 128; ++first) {
    for (std::size_t last = first; last < 128; ++last) {
      const VectorSet cells = VectorSet::single(first) | VectorSet::single(128 + last);
      const auto window = bipartite::Window::around(cells);
      ASSERT_EQ(window.has_value(), last - first < 64 && last < 127) << first << " to " << last;
      if (!window) continue;
      auto narrow = window->narrowed(cells);
      ASSERT_TRUE(window->widened(narrow) == cells);
      ASSERT_EQ(window->widened(narrow.take_lowest().lowest()), first);
      ASSERT_EQ(window->widened(narrow.lowest()), 128 + last);
    }
  }
}

TEST(WideBoards, LaddersAgreeWithTheGeneralSearch) {
  RandomGames games(0);
  for (const Shape& shape : {Shape{2, 70}, {200, 2}})
    EXPECT_GT(expect_same_verdicts(diagonal_rules(shape), games, 10), 0);
}

}  // namespace
}  // namespace gamesweep::zigzag
