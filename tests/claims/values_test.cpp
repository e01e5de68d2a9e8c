#include "jobs/claims/condition.hpp"
#include "tests/config/support.hpp"

namespace gamesweep::jobs {
namespace {

std::optional<bool> holds_of_value(const std::string& condition, const std::string& value,
                                   double mean = 0.5) {
  const std::vector<Column> columns{
      {"n", ColumnType::integer, ColumnRole::key}, {"value", ColumnType::text}, {"mean", ColumnType::real}};
  return Condition(condition, columns).test({std::int64_t{3}, value, mean}).value;
}

TEST(ValuesInConditions, AreComparedHoweverTheyAreTyped) {
  for (const char* condition : {"value == '{1|-1}'", "value == '+-1'", "'{1, 0 | -1}' == value", "value != 0",
                                "value in ['*', '+-1']", "value == if(n > 0, '+-1', '*')", "value != ''"})
    EXPECT_EQ(holds_of_value(condition, "{1|-1}"), true) << condition;
  for (const char* condition : {"value == -1/2", "value == '-0.5'", "value == '{-1|0}'", "value != '-1/2*'"})
    EXPECT_EQ(holds_of_value(condition, "-1/2"), true) << condition;
  for (const char* condition : {"value == '{1|'", "value == '1/3'", "value == n + 1", "value > 0"})
    EXPECT_THROW(holds_of_value(condition, "0"), ConfigError) << condition;
}

TEST(ValuesInConditions, FractionsAreNotRounded) {
  for (const char* condition : {"mean == 1/2", "-1/2 == -mean", "mean + 1/4 == 3/4", "mean == 1 - 1/2",
                                "mean in [1/4, 1/2]", "mean == if(n/2 == 1, 1/2, 0)", "mean == 1.0 * (1/2)",
                                "mean == max(1/2, 1/4)", "mean < n // 2", "mean == n / 2.0 - 1", "1/2 == 0"})
    EXPECT_EQ(holds_of_value(condition, "1/2"), true) << condition;
  EXPECT_THROW(holds_of_value("mean == n / 2", "1/2"), ConfigError);
  EXPECT_EQ(holds_of_value("mean == 1/2^40", "", 0x1p-40), true);
  EXPECT_EQ(holds_of_value("mean == 2^60", "", 0x1p60), true);
}

}  // namespace
}  // namespace gamesweep::jobs
