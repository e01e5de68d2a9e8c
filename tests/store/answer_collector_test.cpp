#include "jobs/store/answer_collector.hpp"

#include <gmock/gmock.h>

#include "jobs/store/diff.hpp"
#include "jobs/store/sweep_union.hpp"
#include "tests/support/sample_results.hpp"

namespace gamesweep::jobs {
namespace {

using testing::ElementsAre;

Results absorbed(const SweepResults& wanted, const std::vector<SweepResults>& sources) {
  AnswerCollector collector({wanted});
  for (const SweepResults& source : sources) collector.absorb(source, AnswerCollector::Others::retain);
  Results results;
  std::move(collector).move_into(results);
  return results;
}

SweepResults with_entry(SweepResults sweep, const std::string& column, const Value& entry) {
  sweep.jobs.set(0, sweep.jobs.index(column), entry);
  return sweep;
}

TEST(AnswerCollector, MatchesJobsByKeyAndRetainsTheRestOnce) {
  const Results results =
      absorbed(sample_sweep({1, 2, 3}, Status::pending), {sample_sweep({9, 3}), sample_sweep({1, 9})});
  EXPECT_THAT(texts_of(results.sweeps[0].jobs, "square"), ElementsAre("1", "", "9"));
  EXPECT_THAT(texts_of(results.retained.at(0).jobs, "square"), ElementsAre("81"));
}

TEST(AnswerCollector, AnotherGameOrOtherRulesAreAnotherJob) {
  SweepResults other_game = sample_sweep({1});
  other_game.game = "other";
  SweepResults other_rules = sample_sweep({1});
  other_rules.rules_version = 2;
  const Results results = absorbed(sample_sweep({1}, Status::pending), {other_game, other_rules});
  EXPECT_EQ(status_of(results.sweeps[0].jobs, 0), Status::pending);
  EXPECT_EQ(results.retained.size(), 2);
}

TEST(AnswerCollector, AnEmptyKeyEqualsAnAbsentOne) {
  const Column layer{"layer", ColumnType::integer, ColumnRole::key};
  const auto status_after = [](const SweepResults& wanted, const SweepResults& source) {
    return status_of(absorbed(wanted, {source}).sweeps[0].jobs, 0);
  };
  const SweepResults pending = sample_sweep({1}, Status::pending);
  EXPECT_EQ(status_after(with_column(pending, layer, {}), sample_sweep({1})), Status::solved);
  EXPECT_EQ(status_after(pending, with_column(sample_sweep({1}), layer, {})), Status::solved);
  EXPECT_EQ(status_after(with_column(pending, layer, 0), sample_sweep({1})), Status::pending);
  EXPECT_EQ(status_after(pending, with_column(sample_sweep({1}), layer, 0)), Status::pending);
}

TEST(AnswerCollector, NeitherInventsNorDropsAColumnOfAnswers) {
  const Column cube{"cube", ColumnType::integer, ColumnRole::answer};
  const Results more =
      absorbed(with_column(sample_sweep({2}, Status::pending), cube, {}), {sample_sweep({2})});
  EXPECT_EQ(status_of(more.sweeps[0].jobs, 0), Status::pending);
  const Results fewer =
      absorbed(sample_sweep({2}, Status::pending), {with_column(sample_sweep({2}), cube, 8)});
  EXPECT_EQ(status_of(fewer.sweeps[0].jobs, 0), Status::solved);
  EXPECT_THAT(texts_of(fewer.retained.at(0).jobs, "cube"), ElementsAre("8"));
}

TEST(AnswerCollector, TheBestAttemptWinsInEitherOrder) {
  const SweepResults pending = sample_sweep({1}, Status::pending);
  const SweepResults brief = sample_sweep({1}, Status::failed);
  const SweepResults longer = with_entry(sample_sweep({1}, Status::over_budget), "seconds", 9.0);
  for (const auto& [worse, better] : {std::pair(brief, longer), std::pair(longer, sample_sweep({1}))}) {
    EXPECT_EQ(rows_of(absorbed(pending, {worse, better}).sweeps[0].jobs), rows_of(better.jobs));
    EXPECT_EQ(rows_of(absorbed(pending, {better, worse}).sweeps[0].jobs), rows_of(better.jobs));
  }
}

TEST(AnswerCollector, OnlyAnswersCanConflict) {
  const SweepResults solved = sample_sweep({3});
  EXPECT_NO_THROW(absorbed(solved, {with_entry(solved, "note", "other"), with_entry(solved, "nodes", 5)}));
  EXPECT_THAT([&] { absorbed(solved, {with_entry(solved, "square", 10)}); },
              testing::ThrowsMessage<Conflict>(testing::HasSubstr("n=3: square is 10 against 9")));
  EXPECT_THROW(absorbed(sample_sweep({1}), {solved, with_entry(solved, "outcome", "even")}), Conflict);
}

std::vector<std::string> keys_of_union(const std::vector<std::vector<std::int64_t>>& parts) {
  SweepUnion all;
  for (const auto& numbers : parts) all.add(sample_sweep(numbers));
  return texts_of(std::move(all).finish().at(0).jobs, "n");
}

TEST(SweepUnion, KeepsTheOrderOfAWholeAndSortsParts) {
  EXPECT_THAT(keys_of_union({{2}, {3, 2, 1}, {1, 2}}), ElementsAre("3", "2", "1"));
  EXPECT_THAT(keys_of_union({{10, 11}, {9, 10}}), ElementsAre("9", "10", "11"));
}

TEST(Diff, NamesEachKindOfDifference) {
  const Results first{.sweeps = {with_entry(sample_sweep({1, 2, 3, 4}), "square", 7)}};
  const Results second{
      .sweeps = {with_entry(sample_sweep({2, 1, 5}), "note", "other"), sample_sweep({3}, Status::pending)}};
  std::vector<std::string> lines;
  EXPECT_EQ(compare_results(first, second, [&](const Difference& found) { lines.push_back(found.text); }), 2);
  EXPECT_THAT(
      lines,
      ElementsAre("squares: n=1: square is 7 against 1", "squares: n=3: status is solved against pending",
                  "squares: n=4: only in the first file", "squares: n=5: only in the second file"));
}

}  // namespace
}  // namespace gamesweep::jobs
