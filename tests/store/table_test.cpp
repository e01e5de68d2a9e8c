#include <gmock/gmock.h>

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

TEST(Dictionary, KeepsItsCodesAsItGrows) {
  Dictionary dictionary;
  for (int pass = 0; pass < 2; ++pass) {
    for (int code = 0; code < 1000; ++code) ASSERT_EQ(dictionary.add(std::to_string(code)), code);
  }
  EXPECT_EQ(dictionary.find("999"), 999);
  EXPECT_EQ(dictionary.find("1000"), std::nullopt);
}

TEST(Statistics, CountOutcomesAndSumTheStatistics) {
  const Statistics statistics = statistics_of(sample_sweep({1, 2, 3}).jobs);
  EXPECT_EQ(statistics.outcomes, (Statistics::Counts{{"unknown", 0}, {"even", 1}, {"odd one", 2}}));
  EXPECT_EQ(statistics.totals, (Statistics::Counts{{"nodes", 3}}));
  EXPECT_EQ(statistics.count(Status::solved), 3);
  EXPECT_EQ(statistics.seconds, 1.5);
}

}  // namespace
}  // namespace gamesweep::jobs
