#include <gtest/gtest.h>

#include "solver/verify/strips/theorem.hpp"
#include "solver/zigzag/solver.hpp"
#include "solver/zigzag/strips/certificate.hpp"
#include "tests/strips/support.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::zigzag::strips {
namespace {

TEST(StripBounds, GiveTheExactTableAndACertificateOfIt) {
  std::mt19937 random(3);
  MemoryPool memory(plenty);
  StripSolver exact(memory);
  Budget unlimited;
  int draws = 0;
  for (int trial = 0; trial < 25; ++trial) {
    const Strip strip = trial == 0 ? diagonal_strip(5) : random_strip(random);
    SCOPED_TRACE(described(strip));
    StripSolver bounded(memory, StripSolver::Method::bounds);
    const OutcomeTable table = bounded.solve_all(strip, unlimited).value();
    EXPECT_EQ(table.outcomes, exact.solve_all(strip, unlimited).value().outcomes);
    EXPECT_NO_THROW(
        verify::strips::check_theorem(certify_strip(bounded, strip, table, {}, unlimited).value(), plenty));
    draws += static_cast<int>(std::ranges::count(table.outcomes, Outcome::draw));
  }
  EXPECT_GT(draws, 0);
}

TEST(StripBounds, GiveMovesThatKeepTheOutcome) {
  MemoryPool memory(plenty);
  Budget unlimited;
  const Shape shape{4, 19};
  const auto cell = [&](Place place) { return cell_at(shape, {place.row, static_cast<int>(place.col)}); };
  for (const Grid grid : {Grid::square, Grid::honeycomb}) {
    StripSolver bounded(memory, StripSolver::Method::bounds);
    Solver search(diagonal_rules(shape, grid), memory);
    for (std::uint64_t number = 1; number + 1 < cell_count(shape); ++number) {
      const Place start{static_cast<int>(number / 19), number % 19};
      const StripValue value = bounded.solve(diagonal_strip(4, grid), {19, start}, unlimited);
      EXPECT_EQ(before_move(search.solve({{cell(start), cell(value.best_move.value())}}, unlimited).outcome),
                value.outcome);
    }
  }
}

TEST(StripBounds, ALimitOnTermsOnlyTakesFromTheAttacker) {
  std::mt19937 random(4);
  MemoryPool memory(plenty);
  Budget unlimited;
  Meter meter(unlimited);
  int weaker = 0;
  for (int trial = 0; trial < 30; ++trial) {
    const Strip strip = trial == 0 ? diagonal_strip(6) : random_strip(random);
    SCOPED_TRACE(described(strip));
    End end(end_rules(strip, sample_starts[0], {Side::a})[0], memory);
    Type exact = Type::empty;
    Type bound = Type::empty;
    for (std::size_t cell = 0; std::cmp_less(cell, 3 * strip.rows); ++cell) {
      exact = end.with_cell(exact, cell, SIZE_MAX, meter);
      bound = end.with_cell(bound, cell, 1 + static_cast<std::size_t>(trial % 3), meter);
      ASSERT_TRUE(end.types().implies(bound, exact)) << cell;
    }
    weaker += end.types().implies(exact, bound) ? 0 : 1;
  }
  EXPECT_GT(weaker, 2);
}

TEST(StripBounds, GoOnFromTheSample) {
  MemoryPool memory(plenty);
  Budget unlimited;
  StripSolver fresh(memory, StripSolver::Method::bounds);
  const OutcomeTable expected = fresh.solve_all(diagonal_strip(3), unlimited).value();
  ProgressBuffer sample = sample_progress("zigzag-bounds-1.bin");
  StripSolver restored(memory, StripSolver::Method::bounds);
  restored.restore(sample);
  EXPECT_EQ(restored.solve_all(diagonal_strip(3), unlimited).value().outcomes, expected.outcomes);
  EXPECT_LT(restored.steps(), fresh.steps());
}

TEST(StripBounds, GoOnFromSavedProgress) {
  MemoryPool memory(plenty);
  const Strip strip = diagonal_strip(4);
  Budget unlimited;
  StripSolver whole(memory, StripSolver::Method::bounds);
  const OutcomeTable expected = whole.solve_all(strip, unlimited).value();

  StripSolver first(memory, StripSolver::Method::bounds);
  std::atomic<bool> stop = false;
  Budget budget(&stop);
  budget.save_every({}, [&] { stop = true; });
  EXPECT_FALSE(first.solve_all(strip, budget));
  ProgressBuffer progress;
  first.save(progress);

  StripSolver second(memory, StripSolver::Method::bounds);
  second.restore(progress);
  EXPECT_EQ(second.solve_all(strip, unlimited).value().outcomes, expected.outcomes);
  EXPECT_LT(second.steps(), whole.steps());
}

}  // namespace
}  // namespace gamesweep::zigzag::strips
