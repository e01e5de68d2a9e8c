#include "solver/core/outlook.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include "solver/zigzag/bipartite/survey.hpp"
#include "solver/zigzag/solver.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::zigzag {
namespace {

Outlook outlook_after(Solver& solver, const Position& position, std::uint64_t nodes) {
  Budget whole;
  Budget slice(whole, nodes);
  const OutlookWatch watch(slice);
  tbb::task_arena(1).execute([&] { solver.solve(position, slice); });
  return watch.outlook();
}

TEST(Outlook, TellsWhatIsProvedAndGoesOnAfterAResume) {
  const Position centre{{cell_at({13, 13}, {6, 6})}};
  MemoryPool memory(1 << 26);
  Solver first(diagonal_rules({13, 13}), memory);
  const Outlook before = outlook_after(first, centre, 90'000);
  EXPECT_EQ(before.ruled_out, Outcome::first);
  EXPECT_EQ(before.outcome, Outcome::unknown);
  EXPECT_GT(before.table_fill.value_or(0), 0.01);
  EXPECT_LT(before.table_fill.value_or(1), 0.2);
  const Outlook::Forecast early = before.forecast.value_or(Outlook::Forecast{});
  EXPECT_GT(early.share_done, 0);
  EXPECT_LT(early.share_done, 0.3);  // The whole search takes some nine times as many nodes.

  ProgressBuffer saved;
  first.prover().save(saved);
  Solver second(diagonal_rules({13, 13}), memory);
  second.prover().restore(saved);
  EXPECT_GT(outlook_after(second, centre, 70'000).forecast.value_or(Outlook::Forecast{}).share_done,
            early.share_done);
}

TEST(Outlook, ASurveyKeepsToItsMemoryAndGivesAShareThoughNothingIsDone) {
  const Rules rules = diagonal_rules({19, 19});
  const Position position{{cell_at(180), cell_at(179)}};
  const bipartite::Layouts layouts = bipartite::plane_layouts(rules.board).value();
  const std::uint8_t colour = layouts[0].places[179].kind == bipartite::Kind::theirs ? 0 : 1;
  const auto spaces = bipartite::make_spaces(rules, layouts, true, MemoryPool::unlimited());
  SearchTeam team;
  const auto bytes_of_tasks = [&](std::size_t most_bytes) {
    const auto space = spaces->make(Side::b, colour, layouts[colour], team);
    EXPECT_TRUE(space->open(position, nullptr));
    const double share = bipartite::share_done(*space, {}, 1'000'000, most_bytes);
    EXPECT_GT(share, 0);
    EXPECT_LT(share, 0.05);
    return space->size() * space->bytes_per_task();
  };
  constexpr std::size_t little = 1 << 20;
  EXPECT_GT(bytes_of_tasks(SIZE_MAX), little);
  EXPECT_LT(bytes_of_tasks(little), little / 3);
}

TEST(Outlook, IsOfTheFirstPositionAlone) {
  MemoryPool memory(1 << 24);
  Solver solver(diagonal_rules({5, 5}), memory);
  Budget budget;
  const OutlookWatch watch(budget);
  ASSERT_EQ(solver.solve({{cell_at(11)}}, budget).outcome, Outcome::first);
  ASSERT_EQ(solver.solve({{cell_at(12)}}, budget).outcome, Outcome::second);
  EXPECT_EQ(watch.outlook().outcome, Outcome::first);
  EXPECT_EQ(watch.outlook().ruled_out, Outcome::unknown);
}

}  // namespace
}  // namespace gamesweep::zigzag
