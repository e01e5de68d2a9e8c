#include "jobs/claims/claim.hpp"

#include <gmock/gmock.h>

#include "tests/claims/boards.hpp"

namespace gamesweep::jobs {
namespace {

Table boards() {
  Table table(board_columns());
  const auto add = [&](std::int64_t rows, std::int64_t cols, const char* outcome, Value length,
                       const char* status) {
    table.append({std::to_string(rows) + "x" + std::to_string(cols), rows, cols, outcome, std::move(length),
                  status, 0.0});
  };
  add(2, 2, "first", std::int64_t{1}, "solved");
  add(2, 9, "second", Value(), "solved");
  add(3, 3, "second", std::int64_t{2}, "solved");
  add(9, 9, "unknown", std::int64_t{0}, "over-budget");
  return table;
}

Verdict verdict_on(const std::string& when, const std::string& then, bool expect_refuted = false) {
  return judge({"name", when, then, expect_refuted}, boards());
}

TEST(Claim, Holds) {
  const Verdict verdict = verdict_on("rows < 9", "outcome != draw");
  EXPECT_EQ(verdict.text, "holds on 3 rows");
  EXPECT_TRUE(verdict.as_expected);
  EXPECT_FALSE(verdict_on("rows < 9", "outcome != draw", true).as_expected);
  EXPECT_EQ(verdict_on("status == solved", "outcome != draw").text, "holds on 3 rows");
  EXPECT_EQ(verdict_on("outcome == second", "cols % 2 == 1").text, "holds on 2 rows");
}

TEST(Claim, IsRefutedByTheBoardWithFewestCells) {
  const Verdict verdict = verdict_on("", "outcome == first");
  EXPECT_EQ(verdict.finding, Finding::refuted);
  EXPECT_EQ(verdict.smallest_counterexample, 2);
  EXPECT_EQ(verdict.text,
            "refuted by 2 of 3 rows, with 1 row still open; smallest counterexample: shape=3x3 rows=3 cols=3 "
            "outcome=second");
  EXPECT_FALSE(verdict.as_expected);
  EXPECT_TRUE(verdict_on("", "outcome == first", true).as_expected);
}

TEST(Claim, IsRefutedByTheShortestText) {
  Table sets({{"moves", ColumnType::text, ColumnRole::key}, status_column(), seconds_column()});
  for (const char* moves : {"1 2", "10", "9"}) sets.append({moves, "solved", 0.0});
  EXPECT_EQ(judge({"name", "", "false"}, sets).smallest_counterexample, 2);
}

TEST(Claim, IsUndecidedWhileARowCouldRefuteIt) {
  EXPECT_EQ(verdict_on("", "outcome != draw").text, "undecided on 1 row (unfinished), true on 3");
  EXPECT_EQ(verdict_on("outcome == first", "rows == 2").finding, Finding::undecided);
  EXPECT_EQ(verdict_on("outcome == draw", "rows == 9").finding, Finding::undecided);
  EXPECT_EQ(verdict_on("rows == 9", "game_length > 0").finding, Finding::undecided);
  EXPECT_EQ(verdict_on("rows == 9", "known(game_length)").finding, Finding::undecided);
  EXPECT_THAT(verdict_on("rows < 9", "game_length > 0").text,
              testing::HasSubstr("an empty entry at shape=2x9"));
  EXPECT_THAT(verdict_on("", "1 / (rows - 3) < 5").text, testing::HasSubstr("division by zero at shape=3x3"));
  EXPECT_FALSE(verdict_on("", "outcome != draw", true).as_expected);
}

TEST(Claim, ThatMatchesNoRowDoesNotHold) {
  EXPECT_EQ(verdict_on("rows > 9", "outcome == first").finding, Finding::vacuous);
  EXPECT_FALSE(verdict_on("rows > 9", "outcome == first").as_expected);
  EXPECT_FALSE(verdict_on("rows > 9", "outcome == first", true).as_expected);
}

TEST(Claim, ThatIsStoredAndNowRefusedIsUndecided) {
  const Claim claim{"dash", "rows in [2-3]", "outcome == first"};
  EXPECT_THROW(judge(claim, boards()), std::runtime_error);
  const Verdict verdict = judge(decode_claims(encode_claims({claim})).at(0), boards());
  EXPECT_EQ(verdict.finding, Finding::undecided);
  EXPECT_THAT(verdict.text, testing::HasSubstr("`2..3`"));
}

TEST(Claim, SurvivesStorage) {
  const std::vector<Claim> claims{{"\"Caf\u00e9\"\n", "", "shape == '3x3'", true}, {"b", "rows > 1", "true"}};
  EXPECT_EQ(decode_claims(encode_claims(claims)), claims);
  EXPECT_TRUE(decode_claims("").empty());
  for (const char* damaged : {"[{", "{}", "[{\"name\": 1}]"})
    EXPECT_THROW(decode_claims(damaged), std::runtime_error);
}

}  // namespace
}  // namespace gamesweep::jobs
