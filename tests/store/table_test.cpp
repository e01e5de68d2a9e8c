#include <gmock/gmock.h>

#include "jobs/table/outcomes.hpp"
#include "tests/support/sample_results.hpp"

namespace gamesweep::jobs {
namespace {

TEST(Table, KeepsEachTypeAndEmptyEntries) {
  Table table = sample_sweep({}).jobs;
  const Row full{INT64_MAX, "odd one", -4, "text", 0, "solved", 0.25};
  table.append(full);
  table.append(Row(full.size()));
  EXPECT_THAT(rows_of(table), testing::ElementsAre(full, Row(full.size())));
  table.set(0, table.index("note"), "");
  EXPECT_EQ(table.at(0, "note"), Value());
}

TEST(Table, RefusesWhatAColumnCannotHold) {
  Table table = sample_sweep({1}).jobs;
  EXPECT_THROW(table.set(0, table.index("square"), "1"), std::invalid_argument);
  EXPECT_THROW(table.set(0, table.index("outcome"), "prime"), std::invalid_argument);
  EXPECT_THROW(table.append({1}), std::invalid_argument);
  EXPECT_EQ(rows_of(table), rows_of(sample_sweep({1}).jobs));
}

TEST(Dictionary, KeepsItsCodesAsItGrowsAndWhenCopied) {
  Dictionary dictionary;
  for (int pass = 0; pass < 2; ++pass) {
    for (int code = 0; code < 1000; ++code) ASSERT_EQ(dictionary.add(std::to_string(code)), code);
  }
  Dictionary copy = dictionary;
  EXPECT_EQ(copy.add("999"), 999);
  EXPECT_EQ(copy.add("new"), 1000);
  EXPECT_EQ(dictionary.texts().size(), 1000);
}

// The labels are spelt out as files hold them.
TEST(Outcomes, AreKnownByTheirLabelsAndNotByTheirNames) {
  using enum ColumnType;
  using enum ColumnRole;
  const Table table({{"guess", category, key, "", {"unknown", "first", "second", "draw"}},
                     {"outcome", category, answer, "", {"unknown", "even", "odd"}},
                     {"a", category, answer, "", {"unknown", "L", "R", "N", "P"}},
                     {"b", category, answer, "", {"unknown", "first", "second", "draw"}},
                     {"c", category, answer, "", {"unknown", "win", "loss", "draw"}}});
  EXPECT_THAT(outcome_columns_of(table), testing::ElementsAre(2, 3, 4));
  EXPECT_TRUE(is_main_outcome(table, 2));
  EXPECT_FALSE(is_main_outcome(table, 3));
}

TEST(Statistics, CountOutcomesAndSumTheStatistics) {
  Table table =
      with_column(sample_sweep({1, 2, 3}), outcome_column("who", OutcomeKind::by_side, ""), "N").jobs;
  table.set(1, 1, "L");
  const Statistics statistics = statistics_of(table);
  EXPECT_EQ(statistics.outcomes,
            (Statistics::Counts{{"unknown", 0}, {"L", 1}, {"R", 0}, {"N", 2}, {"P", 0}}));
  EXPECT_EQ(statistics.totals, (Statistics::Counts{{"nodes", 3}}));
  EXPECT_EQ(statistics.count(Status::solved), 3);
  EXPECT_EQ(statistics.seconds, 1.5);
}

}  // namespace
}  // namespace gamesweep::jobs
