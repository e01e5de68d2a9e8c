#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "solver/zigzag/analysis.hpp"
#include "solver/zigzag/certificate/certify.hpp"
#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/solver.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag {
namespace {

Position through_cells(const std::vector<std::size_t>& numbers) {
  Position position;
  for (const std::size_t number : numbers) position.path.push_back(cell_at(number));
  return position;
}

// What the call throws, so that a test can tell that it was refused for the right reason.
template <typename Call>
std::string refusal_of(Call call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Refusals, EveryEntryPointRefusesAnIllegalPath) {
  const Rules rules = diagonal_rules({3, 3});
  MemoryPool memory(1 << 24);
  Budget budget;
  Solver solver(rules, memory);
  const auto referee =
      make_referee({rules.board, {rules.goals[0], rules.goals[1]}, rules.stuck, Strategy{}}, memory);
  certificate::ProofLog log(9, {}, memory, budget);
  const std::vector<std::pair<std::vector<std::size_t>, std::string>> paths{{{}, "no start"},
                                                                            {{9}, "has 9 cells"},
                                                                            {{4, 2}, "jumps"},
                                                                            {{4, 1, 4}, "twice"},
                                                                            {{1, 0, 3}, "goes on"}};
  for (const auto& [cells, cause] : paths) {
    const Position position = through_cells(cells);
    const std::vector<std::string> refusals{
        refusal_of([&] { solver.solve(position, budget); }),
        refusal_of([&] { solver.value_moves(position, budget); }),
        refusal_of([&] { solver.best_line(position, budget); }),
        refusal_of([&] { legal_moves(rules, position); }),
        refusal_of([&] { final_outcome(rules, position); }),
        refusal_of([&] { mirrors_of(rules, position); }),
        refusal_of([&] { quickest_win(*referee, Side::a, position, budget); }),
        refusal_of([&] { try_strategy(*referee, position, budget); }),
        refusal_of([&] { find_winner(*referee, position, budget); }),
        refusal_of([&] { log_proof(solver, position, Outcome::first, log); }),
        refusal_of([&] { certificate::claim_on(Lattice{{3, 3}}, rules, position, Outcome::first); })};
    EXPECT_THAT(refusals, testing::Each(testing::HasSubstr(cause)));
  }
  EXPECT_EQ(solver.solve(through_cells({1, 0}), budget).outcome, Outcome::second);
}

TEST(Refusals, AMoveMustKeepAGoalInReachWhereTheRulesSaySo) {
  const Rules rules = diagonal_rules({3, 3}, Grid::square, Stuck::keep_reachable);
  EXPECT_THAT(refusal_of([&] { legal_moves(rules, through_cells({1, 4, 5, 2})); }),
              testing::HasSubstr("cuts"));
}

TEST(Refusals, IllegalRules) {
  MemoryPool memory(1 << 24);
  const auto refusal = [&](const Board& board, std::size_t goal) {
    const Rules rules{board, {cell_at(0), cell_at(goal)}};
    std::string cause = refusal_of([&] { make_prover(rules, memory); });
    EXPECT_EQ(cause, refusal_of([&] { make_referee({board, {cell_at(0), cell_at(goal)}}, memory); }));
    EXPECT_EQ(cause, refusal_of([&] { ranked_moves({}, rules); }));
    return cause;
  };
  EXPECT_THAT(refusal(make_lattice({2, 2}), 4), testing::HasSubstr("a goal is cell 4"));
  EXPECT_THAT(refusal(make_lattice({2, 2}), 0), testing::HasSubstr("two players"));
  EXPECT_THAT(refusal({{{cell_at(1)}, {}}}, 1), testing::HasSubstr("no way back"));
  EXPECT_THAT(refusal({{{cell_at(2)}, {}}}, 1), testing::HasSubstr("a neighbour is cell 2"));
  EXPECT_THAT(refusal({{{cell_at(0)}, {}}}, 1), testing::HasSubstr("its own neighbour"));
  EXPECT_THAT(refusal({{{}, {}}, {2, 2}}, 1), testing::HasSubstr("shape"));
  EXPECT_THROW(make_referee({make_lattice({2, 2}), {cell_at(0)}}, memory), std::invalid_argument);
  EXPECT_THROW(ranked_moves({Side::a, {{Trait::left}}}, diagonal_rules({2, 2, 2})), std::invalid_argument);
}

TEST(Refusals, CellsOffTheBoard) {
  const std::vector<Cell> outside{cell_at(6)};
  const Standardiser standardiser(Lattice{{2, 3}});
  EXPECT_THROW(cell_at({2, 3}, {2, 0}), std::invalid_argument);
  EXPECT_THROW(cell_at({2, 3}, {1}), std::invalid_argument);
  EXPECT_THROW(coordinates({2, 3}, outside[0]), std::invalid_argument);
  EXPECT_THROW(make_lattice({2, -3}), std::invalid_argument);
  EXPECT_THROW(make_lattice({1 << 20, 1 << 20}), std::invalid_argument);
  EXPECT_THROW(make_lattice({2, 3}, Grid::square, outside), std::invalid_argument);
  EXPECT_THROW(distances_from(make_lattice({2, 3}), outside[0]), std::invalid_argument);
  EXPECT_THROW(conjectured_strategy(2, 3, outside[0]), std::invalid_argument);
  EXPECT_THROW(std::ignore = standardiser.standardise(outside), std::invalid_argument);
  EXPECT_THROW(std::ignore = standardiser.standardise({}).image(outside), std::invalid_argument);
  EXPECT_THROW(distinct_moves(diagonal_rules({2, 3}), through_cells({1}), outside), std::invalid_argument);
}

}  // namespace
}  // namespace gamesweep::zigzag
