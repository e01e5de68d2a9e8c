#include <gmock/gmock.h>

#include "tests/custom/support.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::jobs {
namespace {

using testing::HasSubstr;

const std::string wythoff_moves =
    "[{for: {k: 1..x}, to: {x: x - k}}, {for: {k: 1..y}, to: {y: y - k}},"
    " {for: {k: 1..x}, to: {x: x - k, y: y - k}}]";

custom::Value value_at_corner(const CustomDefinition& definition, std::size_t bytes = std::size_t{1} << 30) {
  MemoryPool memory(bytes);
  Budget budget;
  return definition.solve(*definition.make_solver(false, memory), definition.corner(), budget);
}

std::string refusal_of(const std::string& state, const std::string& moves,
                       std::size_t bytes = std::size_t{1} << 30) {
  try {
    return "the value " + std::to_string(value_at_corner(define(state, moves), bytes));
  } catch (const ConfigError& error) {
    return error.what();
  }
}

TEST(CustomSolver, GoesDeeperThanAnyCallStack) {
  EXPECT_EQ(value_at_corner(define("{n: 300001}", "{to: {n: n - 1}}")), 1U);
}

TEST(CustomSolver, TakesTheFormsOfLongGames) {
  const CustomDefinition count_down =
      define("{n: 20000}", "[{by: left, to: {n: n - 1}}, {by: right, if: n == 1, to: [{n: 0}, {n: 0}]}]");
  MemoryPool memory(1 << 30);
  Budget budget;
  const auto solver = count_down.make_solver(false, memory);
  const custom::Value value = solver->solve(count_down.corner(), budget);
  EXPECT_TRUE(solver->wins_moving_first(value, custom::Player::left, budget));
  EXPECT_FALSE(solver->wins_moving_first(value, custom::Player::right, budget));
}

TEST(CustomSolver, TakesRangesOfManyBlocksAndEndsHopelessOnes) {
  EXPECT_EQ(value_at_corner(define("{n: 1500}", "{for: {k: 1..10^18}, to: {n: n - k}}")), 1500U);
  EXPECT_EQ(value_at_corner(define("{n: 1500}", "{for: {k: -700..n}, if: k < n, to: {n: k}}")), 1500U);
  EXPECT_EQ(value_at_corner(define("{n: 12}", "{for: {a: 1..n, b: [0, a..a + 1]}, to: {n: n - a - b}}")),
            12U);
  EXPECT_EQ(value_at_corner(define("{n: 10^18}", "{if: n > 0, to: {n: n / 10}}")), 1U);
}

TEST(CustomSolver, ShowsALoop) {
  EXPECT_EQ(refusal_of("{n: 3}", "[{to: {n: n - 1}}, {if: n == 0, to: {n: 2}}]"),
            "`moves`: play can loop: n=3 -> n=2 -> n=1 -> n=0 -> n=2");
  EXPECT_THAT(refusal_of("{n: 99}", "[{to: {n: n - 1}}, {if: n == 0, to: {n: 50}}]"),
              HasSubstr("n=92 -> (41 more) -> n=50 -> (42 more) -> n=7 -> "));
  EXPECT_THAT(refusal_of("{n: 1}", "{to: [{n: 0}, {}]}"), HasSubstr("play can loop: n=1 -> n=1"));
}

TEST(CustomSolver, ShowsGrowth) {
  EXPECT_THAT(refusal_of("{n: 0}", "{to: {n: n + 1}}"), HasSubstr("without bound: n=0 -> n=1 -> n=2"));
  EXPECT_THAT(refusal_of("{n: 10^15}", "{to: {n: n + 1}}", 1 << 20),
              HasSubstr("until the memory runs out: n=1000000000000000 -> "));
}

TEST(CustomSolver, LetsFinitePlayClimb) {
  EXPECT_EQ(value_at_corner(define("{n: 0}", "{if: n < 150001, to: {n: n + 1}}")), 1U);
  const std::string to_the_square = "{if: n < m * m, to: {n: n + 1}}";
  EXPECT_THAT(refusal_of("{n: 0, m: 351}", to_the_square), HasSubstr("finite: true"));
  EXPECT_EQ(value_at_corner(define("{n: 0, m: 351}", to_the_square, true)), 1U);
}

TEST(CustomSolver, NamesTheStateAndMoveOfAFault) {
  EXPECT_THAT(
      refusal_of("{n: 3}", "[{if: n == 0, to: []}, {for: {k: 2..2}, to: {n: n ^ k}}]"),
      HasSubstr("move 2 with k=2 meets a number past 64 bits at n=1853020188851841, after the line of "
                "play n=3 -> n=9 -> "));
  EXPECT_EQ(refusal_of("{n: 4}", "{for: {k: -2..n}, if: n % k == 0 and k < 1, to: {n: 0}}"),
            "`moves`: move 1 with k=0 meets a division by zero at n=4");
  EXPECT_THAT(refusal_of("{n: 4}", "{for: {k: 1..isqrt(1 - n)}, to: {n: 0}}"),
              HasSubstr("move 1 meets the root of a negative number"));
  // The fault is in a move that the condition, or another variable, rules out.
  EXPECT_EQ(refusal_of("{n: 4}", "{for: {k: 0..n}, if: n % k == 0 and k > 0, to: {n: n - k}}"),
            "the value 3");
  EXPECT_EQ(refusal_of("{n: 1, m: 1}", "{to: {n: n - 1, m: m / n}}"), "the value 1");
}

TEST(CustomSolver, StaysWithinItsMemory) {
  EXPECT_THROW(value_at_corner(define("{n: 10^12}", "{to: {n: n - 1}}"), 1 << 20), OutOfBudget);
}

TEST(CustomSolver, GoesOnFromWhatAStoppedSearchSaved) {
  const CustomDefinition wythoff = define("{x: 100, y: 162}", wythoff_moves);
  MemoryPool memory(1 << 30);
  const std::atomic<bool> stop{true};
  auto solver = wythoff.make_solver(false, memory);
  // Each round stops at its first poll.
  for (int round = 0;; ++round) {
    ASSERT_LT(round, 100);
    try {
      Budget budget(&stop);
      EXPECT_EQ(solver->solve(wythoff.corner(), budget), 0U);
      EXPECT_GT(round, 2);
      break;
    } catch (const Interrupted&) {
      ProgressBuffer saved;
      solver->save(saved);
      if (round % 2 == 0) continue;  // The same solver goes on too.
      solver = wythoff.make_solver(false, memory);
      solver->restore(saved);
    }
  }
}

TEST(CustomSolver, TakesUpWhatWasSavedWithOrWithoutABox) {
  const CustomDefinition game =
      define("{x: 300, y: 300}", "{for: {k: 1..2}, if: x + y > 580, to: {x: x - k, y: y + 1 - k}}");
  MemoryPool roomy(1 << 30);
  MemoryPool too_small_for_a_box(1 << 18);
  Budget budget;
  for (const auto& [first, second] :
       {std::pair(&roomy, &too_small_for_a_box), std::pair(&too_small_for_a_box, &roomy)}) {
    const auto solver = game.make_solver(false, *first);
    solver->solve(game.corner(), budget);
    ProgressBuffer saved;
    solver->save(saved);
    // Its rule fails wherever it is used.
    const auto resumed = define("{x: 300, y: 300}", "{to: {x: 1 / (x - x)}}").make_solver(false, *second);
    resumed->restore(saved);
    for (custom::Number x = 280; x <= 300; ++x)
      EXPECT_EQ(resumed->solve(custom::State{x, 300}, budget), solver->solve(custom::State{x, 300}, budget));
  }
}

TEST(CustomSolver, LeavesAStoppedLineForAnotherStart) {
  const CustomDefinition game = define("{n: 100000}", "{to: {n: n - 1}}");
  MemoryPool memory(1 << 30);
  const auto solver = game.make_solver(false, memory);
  const std::atomic<bool> stop{true};
  Budget stopped(&stop);
  EXPECT_THROW(solver->solve(game.corner(), stopped), Interrupted);
  Budget budget;
  EXPECT_EQ(solver->solve(custom::State{100'001}, budget), 1U);
}

TEST(CustomSolver, TakesUpTheSampleOfItsFormat) {
  // The sample has the heaps up to 9 of the game that takes one or two. This rule would fail below 8.
  const CustomDefinition game = define("{n: 11}", "{for: {k: 1..2}, if: isqrt(n - 8) >= 0, to: {n: n - k}}");
  MemoryPool memory(1 << 20);
  Budget budget;
  const auto solver = game.make_solver(false, memory);
  ProgressBuffer saved = sample_progress("custom-progress-1.bin");
  solver->restore(saved);
  EXPECT_EQ(solver->solve(game.corner(), budget), 2U);
}

}  // namespace
}  // namespace gamesweep::jobs
