#include "solver/zigzag/bipartite/bipartite_prover.hpp"

#include <gtest/gtest.h>

#include "tests/support/random_games.hpp"
#include "tests/support/reference_zigzag.hpp"
#include "tests/support/trials.hpp"
#include "tests/support/vector_levels.hpp"

namespace gamesweep::zigzag {
namespace {

void expect_right_answer(Prover& prover, ReferenceSolver& reference, Side attacker,
                         const Position& position) {
  Budget budget;
  const Finding finding = prover.can_win(attacker, position, budget);
  const bool wins = reference.can_win(attacker, position);
  ASSERT_EQ(finding.verdict, wins ? Verdict::yes : Verdict::no) << "from cell " << index(position.path[0]);
  const std::vector<Cell> legal = reference.legal_moves(position);
  if (wins != (attacker == position.to_move()) || legal.empty()) return;
  ASSERT_TRUE(finding.move.has_value());
  ASSERT_EQ(std::ranges::count(legal, *finding.move), 1);
  Position next = position;
  next.path.push_back(*finding.move);
  EXPECT_EQ(reference.can_win(attacker, next), wins);
}

// One prover answers every question, so that results pass between starts, colours and attackers.
void expect_agreement(RandomGames& games, const Rules& rules, std::size_t memory_bytes = 1 << 24) {
  ASSERT_TRUE(suits_bipartite_prover(rules));
  MemoryPool memory(memory_bytes);
  const std::unique_ptr<Prover> prover = make_bipartite_prover(rules, memory);
  ReferenceSolver reference(rules);
  for (std::size_t start = 0; start < rules.board.size(); ++start) {
    if (std::ranges::count(rules.goals, cell_at(start)) > 0) continue;
    if (rules.board.adjacent[start].empty() && rules.board.size() > 50) continue;
    for (const int steps : {0, games.between(1, 6)}) {
      const Position position = games.position(rules, cell_at(start), steps);
      for (const Side attacker : {Side::a, Side::b})
        expect_right_answer(*prover, reference, attacker, position);
    }
  }
}

template <typename MakeBoard>
void expect_agreement_on(int boards, const MakeBoard& make_board) {
  for (int seed = 0; seed < trials(boards) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    RandomGames games(seed);
    expect_agreement(games, games.with_goals(make_board(games)), seed % 2 == 0 ? 0 : 1 << 24);
  }
}

TEST(BipartiteProver, AgreesWithBruteForceOnSquareGridsAtEveryVectorLevel) {
  at_every_level(
      [] { expect_agreement_on(80, [](RandomGames& games) { return games.bipartite_lattice(28); }); });
}

TEST(BipartiteProver, AgreesWithBruteForceOnEveryWidthOfPlane) {
  for (const Shape& shape :
       {Shape{12, 12}, {15, 15}, {13, 13}, {17, 17}, {21, 21}, {25, 26}, {5, 120}, {32, 32}, {256, 4}}) {
    expect_agreement_on(10, [&](RandomGames& games) { return games.patch(shape, 5, 4); });
  }
}

TEST(BipartiteProver, AgreesWithBruteForceOnHoneycombs) {
  expect_agreement_on(60, [](RandomGames& games) { return games.bipartite_lattice(40, Grid::honeycomb); });
}

TEST(BipartiteProver, AgreesWithBruteForceOnGraphsOfEveryWidth) {
  expect_agreement_on(400, [](RandomGames& games) { return games.bipartite_graph(games.between(8, 20)); });
  for (const int padding : {120, 1000}) {
    expect_agreement_on(20, [&](RandomGames& games) { return games.bipartite_graph(18, padding); });
  }
}

TEST(BipartiteProver, AgreesWithBruteForceWhereMovesAreMirrorImages) {
  RandomGames games(1);
  for (const Shape& shape : {Shape{3, 3}, {4, 4}, {5, 5}, {2, 2, 2}, {2, 2, 4}, {2, 3, 3}, {2, 2, 2, 2}}) {
    expect_agreement(games, diagonal_rules(shape));
  }
  expect_agreement(games, {make_lattice({5, 5}), {cell_at(2), cell_at(22)}});
}

TEST(BipartiteProver, TakesTheLargestBoards) {
  for (const Shape& shape : {Shape{1, 1024}, {1024, 1}, {2, 512}, {341, 3}}) {
    const Rules rules = diagonal_rules(shape);
    MemoryPool memory(1 << 26);
    Budget budget;
    // Lemmas 2 to 4 of Barbara and Playdon: A wins these from a cell beside B's goal.
    const Position position{{cell_at(rules.board.size() - 2)}};
    EXPECT_EQ(make_bipartite_prover(rules, memory)->can_win(Side::a, position, budget).verdict, Verdict::yes);
  }
}

}  // namespace
}  // namespace gamesweep::zigzag
