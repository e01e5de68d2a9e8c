#include "solver/zigzag/split/split_search.hpp"

#include <gtest/gtest.h>

#include "solver/zigzag/solver.hpp"
#include "tests/support/random_games.hpp"

namespace gamesweep::zigzag::split {
namespace {

constexpr std::size_t split_memory = std::size_t{64} << 20U;

// Each share starts from an empty table, and has nothing but the notes.
SplitSearch::Standing solve_in_rounds(const Rules& rules, const Position& position, std::size_t shares,
                                      int& rounds) {
  MemoryPool memory(split_memory);
  std::string notes;
  for (std::uint64_t nodes = 0;; ++rounds) {
    std::string fresh;
    for (std::size_t share = 0; share < shares; ++share) {
      Solver solver(rules, memory);
      Budget unlimited;
      fresh += SplitSearch(rules, solver.prover(), position, notes, shares, 0).work(share, unlimited).value();
      nodes += solver.statistics().nodes;
    }
    notes += fresh;
    Solver solver(rules, memory);
    SplitSearch search(rules, solver.prover(), position, notes, shares, 0);
    notes += search.plan(nodes);
    if (search.standing().outcome != Outcome::unknown) return search.standing();
  }
}

TEST(SplitSearch, AgreesWithOneSearchAndItsMoveKeepsTheValue) {
  int further_rounds = 0;
  std::array<int, 4> outcomes{};
  for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames games(seed);
    const Rules rules = seed % 3 == 0
                            ? games.with_goals(make_lattice({games.between(6, 9), games.between(6, 9)}))
                            : games.rules(40, all_stuck_rules[seed % 4]);
    const std::vector<Position> positions = games.positions(rules);
    if (positions.empty()) continue;
    const Position& position = positions[positions.size() / 2];
    const SplitSearch::Standing standing = solve_in_rounds(rules, position, 2 + seed % 2, further_rounds);
    MemoryPool memory(split_memory);
    Solver solver(rules, memory);
    Budget unlimited;
    ASSERT_EQ(standing.outcome, solver.solve(position, unlimited).outcome);
    ++outcomes[static_cast<std::size_t>(standing.outcome)];
    if (standing.outcome == Outcome::second || final_outcome(rules, position)) continue;
    EXPECT_EQ(before_move(solver.solve(after(position, standing.best_move.value()), unlimited).outcome),
              standing.outcome);
  }
  EXPECT_GT(further_rounds, 3);
  for (const Outcome outcome : {Outcome::first, Outcome::second, Outcome::draw})
    EXPECT_GT(outcomes[static_cast<std::size_t>(outcome)], 2);
}

}  // namespace
}  // namespace gamesweep::zigzag::split
