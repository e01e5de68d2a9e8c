#include "solver/zigzag/solver.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>

#include "solver/zigzag/general/general_prover.hpp"
#include "solver/zigzag/general/move_order.hpp"
#include "solver/zigzag/general/referee.hpp"
#include "solver/zigzag/matching_prover.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference_zigzag.hpp"

namespace gamesweep::zigzag {
namespace {

constexpr std::size_t ample_memory = std::size_t{64} << 20U;

void expect_solver_agrees(const Rules& rules, const std::vector<Position>& positions, std::size_t bytes) {
  MemoryPool memory(bytes);
  Budget budget;
  Solver solver(rules, memory);
  ReferenceSolver reference(rules);
  for (const Position& position : positions) {
    const std::vector<Cell> legal = reference.legal_moves(position);
    ASSERT_EQ(legal_moves(rules, position), legal);
    const Evaluation evaluation = solver.solve(position, budget);
    ASSERT_EQ(evaluation.outcome, reference.outcome(position));
    ASSERT_EQ(evaluation.best_move.has_value(), !legal.empty());
    if (!evaluation.best_move) continue;
    ASSERT_EQ(std::ranges::count(legal, *evaluation.best_move), 1);
    ASSERT_EQ(reference.outcome_of_move(position, *evaluation.best_move), evaluation.outcome);
  }
}

// Both questions, and the move that goes with an answer in favour of the player to move.
void expect_prover_agrees(Prover& prover, const Rules& rules, const std::vector<Position>& positions) {
  Budget budget;
  ReferenceSolver reference(rules);
  for (const Position& position : positions) {
    for (const Side attacker : {Side::a, Side::b}) {
      const bool wins = reference.can_win(attacker, position);
      const Finding finding = prover.can_win(attacker, position, budget);
      ASSERT_EQ(finding.verdict, wins ? Verdict::yes : Verdict::no);
      const std::vector<Cell> legal = reference.legal_moves(position);
      if (wins != (attacker == position.to_move()) || legal.empty()) continue;
      ASSERT_TRUE(finding.move && std::ranges::count(legal, *finding.move) == 1);
      ASSERT_EQ(reference.can_win(attacker, after(position, *finding.move)), wins);
    }
  }
}

class EachStuckRule : public testing::TestWithParam<Stuck> {};

TEST_P(EachStuckRule, SolverAgreesWithTheReference) {
  for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    const Rules rules = random.rules(24, GetParam());
    expect_solver_agrees(rules, random.positions(rules), ample_memory);
  }
}

TEST_P(EachStuckRule, GeneralProverAgreesWithTheReferenceAtEveryWidth) {
  for (unsigned seed = 1000; seed < 1160 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    Rules rules = random.rules(24, GetParam());
    constexpr std::array<std::size_t, 6> sizes{64, 65, 100, 101, 228, max_searched_cells};
    if (seed % 4 == 0) rules = random.scattered(rules, sizes[seed / 4 % sizes.size()]);
    MemoryPool memory(ample_memory);
    expect_prover_agrees(*make_general_prover(rules, memory), rules, random.positions(rules));
  }
}

// Late in a game on a large lattice, few cells are left, but they lie across the words of a bitboard.
TEST_P(EachStuckRule, GeneralProverAgreesInASmallPartOfALargeLattice) {
  for (unsigned seed = 0; seed < 24 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    const Shape shape{random.between(9, 20), random.between(8, 20)};
    const Coordinates corner{random.between(0, shape[0] - 4), random.between(0, shape[1] - 4)};
    std::vector<Cell> holes;
    std::vector<Cell> open;
    for (std::size_t number = 0; number < cell_count(shape); ++number) {
      const Coordinates point = coordinates(shape, cell_at(number));
      (contains({4, 4}, {point[0] - corner[0], point[1] - corner[1]}) ? open : holes)
          .push_back(cell_at(number));
    }
    const Rules rules{
        make_lattice(shape, static_cast<Grid>(seed % 5), holes), {open[0], open[15]}, GetParam()};
    MemoryPool memory(ample_memory);
    expect_prover_agrees(*make_general_prover(rules, memory), rules, random.positions(rules));
  }
}

TEST_P(EachStuckRule, ATinyTableAndManyThreadsChangeNoOutcome) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 4);
  const Rules rules = diagonal_rules({5, 6}, Grid::hex, GetParam());
  MemoryPool ample(ample_memory);
  MemoryPool tiny(40'000);
  Budget budget;
  Solver alone(rules, ample);
  Solver together(rules, tiny);
  for (const Position& position : RandomGames(7).positions(rules)) {
    const Outcome expected =
        tbb::task_arena(1).execute([&] { return alone.solve(position, budget).outcome; });
    const Evaluation found = tbb::task_arena(4).execute([&] { return together.solve(position, budget); });
    ASSERT_EQ(found.outcome, expected);
    if (found.best_move) {
      ASSERT_EQ(before_move(alone.solve(after(position, *found.best_move), budget).outcome), expected);
    }
  }
}

TEST_P(EachStuckRule, SavedProofsSpareALaterSearch) {
  const Rules rules = diagonal_rules({5, 5}, Grid::king, GetParam());
  const Position position{{cell_at(13)}};
  MemoryPool memory(ample_memory);
  Budget budget;
  Solver earlier(rules, memory);
  const Outcome outcome = earlier.solve(position, budget).outcome;
  ProgressBuffer progress;
  earlier.prover().save(progress);
  Solver later(rules, memory);
  later.prover().restore(progress);
  EXPECT_EQ(later.solve(position, budget).outcome, outcome);
  EXPECT_LT(later.statistics().nodes * 4, earlier.prover().statistics().nodes);
}

TEST_P(EachStuckRule, AnEndedBudgetGivesUnknown) {
  const std::atomic<bool> stop{true};
  Budget budget(&stop);
  MemoryPool memory(ample_memory);
  Solver solver(diagonal_rules({10, 10}, Grid::king, GetParam()), memory);
  const Evaluation evaluation = solver.solve({{cell_at(55)}}, budget);
  EXPECT_EQ(evaluation.outcome, Outcome::unknown);
  EXPECT_FALSE(evaluation.best_move);
  EXPECT_FALSE(solver.best_line({{cell_at(55)}}, budget));
}

TEST_P(EachStuckRule, MoveValuesAndBestLinesAgreeWithTheReference) {
  for (unsigned seed = 2000; seed < 2030 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    const Rules rules = random.rules(20, GetParam());
    MemoryPool memory(ample_memory);
    Budget budget;
    Solver solver(rules, memory);
    ReferenceSolver reference(rules);
    for (Position position : random.positions(rules)) {
      const std::vector<MoveValue> values = solver.value_moves(position, budget);
      ASSERT_EQ(values.size(), reference.legal_moves(position).size());
      for (const auto& [move, outcome] : values)
        ASSERT_EQ(outcome, reference.outcome_of_move(position, move));
      const std::vector<Cell> line = solver.best_line(position, budget).value();
      for (const Cell move : line) {
        ASSERT_EQ(reference.outcome_of_move(position, move), reference.outcome(position));
        position.path.push_back(move);
      }
      ASSERT_TRUE(reference.legal_moves(position).empty());
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Zigzag, EachStuckRule, testing::ValuesIn(all_stuck_rules));

// Dead ends, detours and wings are rare on boards that the reference can solve. The referee has none of them.
TEST(GeneralProver, AgreesWithTheRefereeOnLargerBoards) {
  for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    const Rules rules =
        random.rules(45, std::array{Stuck::loses, Stuck::keep_reachable, Stuck::draw}[seed % 3]);
    MemoryPool memory(ample_memory);
    Budget budget;
    const auto prover = make_general_prover(rules, memory);
    const auto referee = make_referee({rules.board, {rules.goals[0], rules.goals[1]}, rules.stuck}, memory);
    for (const Position& position : random.positions(rules)) {
      for (const Side side : {Side::a, Side::b}) {
        ASSERT_EQ(prover->can_win(side, position, budget).verdict,
                  referee->ask({.player = player_of(side)}, position, budget).verdict);
      }
    }
  }
}

// Only a position that would be a draw needs the rule's own search.
TEST(DrawFirstProver, TakesInWhatTheSearchOfItsRuleSavedAlone) {
  const Rules rules = diagonal_rules({5, 5}, Grid::hex, Stuck::wins);
  MemoryPool memory(ample_memory);
  Budget budget;
  Solver with_draws(diagonal_rules({5, 5}, Grid::hex), memory);
  Position position{{cell_at(1)}};
  while (with_draws.solve(position, budget).outcome != Outcome::draw)
    position = {{cell_at(index(position.token()) + 1)}};
  const auto earlier = make_general_prover(rules, memory);
  const Verdict verdict = earlier->can_win(Side::a, position, budget).verdict;
  ProgressBuffer progress;
  earlier->save(progress);
  const auto fresh = make_prover(rules, memory);
  const auto resumed = make_prover(rules, memory);
  resumed->restore(progress);
  EXPECT_EQ(fresh->can_win(Side::a, position, budget).verdict, verdict);
  EXPECT_EQ(resumed->can_win(Side::a, position, budget).verdict, verdict);
  EXPECT_LT(resumed->statistics().nodes + earlier->statistics().nodes / 2, fresh->statistics().nodes);
}

TEST(GeneralProver, AnswersRightlyFromTheProgressOfALiteralSearch) {
  std::uint64_t fresh_nodes = 0;
  std::uint64_t resumed_nodes = 0;
  for (unsigned seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    Rules rules = random.rules(24, Stuck::draw);
    if (seed % 4 == 0) rules = random.scattered(rules, 100);
    const std::vector<Position> positions = random.positions(rules);
    MemoryPool memory(ample_memory);
    Budget budget;
    const auto referee = make_referee({rules.board, {rules.goals[0], rules.goals[1]}}, memory);
    for (const Position& position : positions) {
      for (const Player player : {Player::a, Player::b}) referee->ask({.player = player}, position, budget);
    }
    ProgressBuffer progress;
    referee->save(progress);
    const auto fresh = make_general_prover(rules, memory);
    const auto resumed = make_general_prover(rules, memory);
    resumed->restore(progress);
    expect_prover_agrees(*fresh, rules, positions);
    expect_prover_agrees(*resumed, rules, positions);
    fresh_nodes += fresh->statistics().nodes;
    resumed_nodes += resumed->statistics().nodes;
  }
  EXPECT_LT(resumed_nodes, fresh_nodes * 3 / 4);
}

// A change to these counts is a change to the search.
TEST(GeneralProver, KeepsItsNodeCountsOnOneThread) {
  const auto nodes = [](Grid grid, Stuck stuck) {
    MemoryPool memory(ample_memory);
    Budget budget;
    Solver solver(diagonal_rules({6, 6}, grid, stuck), memory);
    tbb::task_arena(1).execute([&] { solver.solve({{cell_at(21)}}, budget); });
    return solver.statistics().nodes;
  };
  EXPECT_EQ(nodes(Grid::king, Stuck::loses), 3428U);
  EXPECT_EQ(nodes(Grid::hex, Stuck::keep_reachable), 1586U);
  EXPECT_EQ(nodes(Grid::hex, Stuck::draw), 631U);
}

// The file holds what three provers saved, one after another. If this fails, raise the game's `layout`.
TEST(GeneralProver, ReadsTheProofsOfAnEarlierRelease) {
  ProgressBuffer progress = sample_progress("zigzag-general-1.proofs");
  for (const Stuck stuck : {Stuck::draw, Stuck::loses, Stuck::keep_reachable}) {
    const Rules rules = diagonal_rules({4, 5}, Grid::king, stuck);
    MemoryPool memory(ample_memory);
    Budget budget;
    const auto prover = make_general_prover(rules, memory);
    prover->restore(progress);
    const Position position{{cell_at(12)}};
    EXPECT_EQ(prover->can_win(Side::a, position, budget).verdict,
              make_general_prover(rules, memory)->can_win(Side::a, position, budget).verdict);
    EXPECT_EQ(prover->statistics().nodes, 1U);
    EXPECT_GT(prover->statistics().table_hits, 0U);
  }
}

// The same for a pursuit, alone and within the prover that asks it first.
TEST(GeneralProver, ReadsTheSavedProgressOfAPursuit) {
  ProgressBuffer progress = sample_progress("zigzag-general-2.proofs");
  for (const Stuck stuck : {Stuck::draw, Stuck::wins}) {
    const Rules rules = diagonal_rules({5, 5}, Grid::king, stuck);
    MemoryPool memory(ample_memory);
    Budget budget;
    Solver fresh(rules, memory);
    Solver resumed(rules, memory);
    resumed.prover().restore(progress);
    const Position position{{cell_at(13)}};
    EXPECT_EQ(resumed.solve(position, budget).outcome, fresh.solve(position, budget).outcome);
    EXPECT_LT(resumed.statistics().nodes * 4, fresh.statistics().nodes);
  }
}

TEST(GeneralProver, KeepsWhatItsMoveOrderHasLearnt) {
  MemoryPool memory(ample_memory);
  ProgressBuffer progress = sample_progress("zigzag-order-1.bin");
  for (int round = 0; round < 2; ++round) {
    MoveOrders orders(memory);
    ASSERT_EQ(progress.take<std::uint32_t>(), MoveOrders::layout);
    orders.restore_one(progress);
    const MoveOrder* order = orders.of(0, 0);
    ASSERT_NE(order, nullptr);
    EXPECT_TRUE(order->was_begun(3, 77));
    EXPECT_EQ(order->rank({}, 0), order->rank({1}, 0) + 100);
    orders.save(progress);
  }
}

TEST(MatchingProver, AgreesWithTheReference) {
  std::size_t boards = 0;
  for (unsigned seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    const Rules rules = random.rules(28, Stuck::loses);
    if (!suits_matching_prover(rules)) continue;
    ++boards;
    MemoryPool memory(ample_memory);
    expect_prover_agrees(*make_matching_prover(rules, memory), rules, random.positions(rules));
  }
  EXPECT_GT(boards, 100U);
}

TEST(MatchingProver, IsTheOnlyOneForLargeBoards) {
  MemoryPool memory(ample_memory);
  Budget budget;
  Solver solver(diagonal_rules({41, 41}, Grid::square, Stuck::loses), memory);
  // B enters the 839 cells of the corners' colour that are no goal, and A only the 838 that are not beside
  // B's goal. So some maximum matching leaves out the start.
  EXPECT_EQ(solver.solve({{cell_at({41, 41}, {20, 20})}}, budget).outcome, Outcome::second);
  EXPECT_THROW(Solver(diagonal_rules({41, 41}), memory), std::invalid_argument);
  MemoryPool scarce(1000);
  EXPECT_THROW(Solver(solver.rules(), scarce), OutOfBudget);
}

}  // namespace
}  // namespace gamesweep::zigzag
