#include "jobs/claims/classes.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "jobs/claims/condition.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

struct ClassOfStarts {
  std::int64_t cols = 1;
  std::int64_t start_col = 0;
  std::int64_t cols_per_i = 1;
  std::int64_t cols_per_j = 1;
  std::int64_t start_col_per_i = 1;
  std::string outcome = "first";
  std::string status = "solved";
};

Table table_of_classes(const std::vector<ClassOfStarts>& classes) {
  Table table({{"cols", ColumnType::integer, ColumnRole::key},
               {"start_col", ColumnType::integer, ColumnRole::key},
               {"cols_per_i"},
               {"cols_per_j"},
               {"start_col_per_i"},
               {"outcome", ColumnType::category, ColumnRole::answer, "", {"unknown", "first", "second"}},
               status_column(),
               seconds_column()});
  for (const ClassOfStarts& each : classes) {
    table.append({each.cols, each.start_col, each.cols_per_i, each.cols_per_j, each.start_col_per_i,
                  each.outcome, each.status, 0.0});
  }
  return table;
}

std::string on_every_start(const std::string& then, const std::string& when = "") {
  return judge({.when = when, .then = then}, table_of_classes({{}})).text;
}

class RandomClaims {
 public:
  std::int64_t below(std::int64_t bound) {
    return static_cast<std::int64_t>(random_() % static_cast<unsigned>(bound));
  }

  std::string condition(int depth) {
    const std::array signs{" == ", " != ", " < ", " <= ", " > ", " >= "};
    switch (below(depth == 0 ? 3 : 8)) {
      case 3:
        return "not (" + condition(depth - 1) + ")";
      case 4:
        return binary(&RandomClaims::condition, " and ", depth - 1);
      case 5:
        return binary(&RandomClaims::condition, " or ", depth - 1);
      case 6:
        return "(outcome == if(" + condition(depth - 1) + ", first, second))";
      case 7:
        return binary(&RandomClaims::condition, " == ", depth - 1);
      default:
        return binary(&RandomClaims::number, signs.at(below(6)), 2);
    }
  }

 private:
  std::string binary(std::string (RandomClaims::*part)(int), const std::string& sign, int depth) {
    const std::string left = (this->*part)(depth);
    return "((" + left + ")" + sign + "(" + (this->*part)(depth) + "))";
  }

  std::string number(int depth) {
    const std::string factor = std::array{"2", "3", "4", "-2", "-3"}.at(below(5));
    switch (below(depth == 0 ? 3 : 11)) {
      case 0:
        return "cols";
      case 1:
        return "start_col";
      case 2:
        return std::to_string(below(20));
      case 3:
        return binary(&RandomClaims::number, " + ", depth - 1);
      case 4:
        return binary(&RandomClaims::number, " - ", depth - 1);
      case 5:
        return factor + " * (" + number(depth - 1) + ")";
      case 6:
        return "(" + number(depth - 1) + ") / " + factor;
      case 7:
        return "(" + number(depth - 1) + ") % " + factor;
      case 8:
        return "abs(-(" + number(depth - 1) + ") + 9)";
      case 9:
        return (factor.size() == 1 ? "min" : "max") + binary(&RandomClaims::number, ", ", depth - 1);
      default:
        return "if(cols % 3 == 1, 5, " + number(depth - 1) + ")";
    }
  }

  std::mt19937 random_{1992};
};

// Of the members with at most so many columns.
std::optional<std::pair<std::int64_t, std::int64_t>> least_by_listing(
    const Claim& claim, const std::vector<ClassOfStarts>& classes, std::int64_t most_cols) {
  const Table table = table_of_classes(classes);
  const Condition holds("not (" + claim.when + ") or (" + claim.then + ")", table.columns());
  std::optional<std::pair<std::int64_t, std::int64_t>> least;
  for (std::size_t row = 0; row < classes.size(); ++row) {
    const ClassOfStarts& each = classes[row];
    Row member = table.row(row);
    for (std::int64_t i = 0; i <= (each.cols_per_i == 0 ? 0 : most_cols); ++i) {
      for (std::int64_t j = 0; j <= (each.cols_per_j == 0 ? 0 : most_cols); ++j) {
        const std::pair position(each.cols + i * each.cols_per_i + j * each.cols_per_j,
                                 each.start_col + i * each.start_col_per_i);
        if (position.first > most_cols || (least && position > *least)) break;
        member[0] = position.first;
        member[1] = position.second;
        if (!holds.test(member).value.value()) least = position;
      }
    }
  }
  return least;
}

TEST(Classes, VerdictsAgreeWithListingTheMembers) {
  RandomClaims random;
  std::map<Finding, int> findings;
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<ClassOfStarts> classes;
    for (const char* outcome : {"first", "second"}) {
      const std::int64_t before = random.below(4);
      const std::int64_t step = random.below(4);
      classes.push_back({before + 1 + random.below(4), before, step * (1 + random.below(2)), random.below(4),
                         step, outcome});
    }
    const Claim claim{.when = random.condition(1), .then = random.condition(2)};
    const Verdict verdict = judge(claim, table_of_classes(classes));
    SCOPED_TRACE("if " + claim.when + " then " + claim.then + ": " + verdict.text);
    ++findings[verdict.finding];
    const std::size_t cols_at = verdict.text.find("cols=");
    const auto least = least_by_listing(
        claim, classes, cols_at == std::string::npos ? 60 : std::stoll(verdict.text.substr(cols_at + 5)));
    ASSERT_EQ(verdict.finding == Finding::refuted, least.has_value());
    if (!least) continue;
    ASSERT_THAT(verdict.text + ' ',
                HasSubstr("smallest counterexample: cols=" + std::to_string(least->first) +
                          " start_col=" + std::to_string(least->second) + ' '));
  }
  EXPECT_GT(findings[Finding::proved], 10);
  EXPECT_GT(findings[Finding::refuted], 10);
  EXPECT_EQ(findings[Finding::undecided], 0);
}

TEST(Classes, ACounterexampleMayHaveAnySize) {
  EXPECT_THAT(on_every_start("cols < 10^15"), EndsWith("cols=1000000000000000 start_col=0"));
  EXPECT_THAT(on_every_start("cols / 10^18 < 10^18"), HasSubstr("cols=1" + std::string(36, '0') + ' '));
  EXPECT_THAT(on_every_start("cols % 1000003 != 7 or cols % 999983 != 8"), HasSubstr("cols=649990949974 "));
  EXPECT_THAT(on_every_start("start_col != 10^12", "cols == 3 * start_col"),
              HasSubstr("cols=3000000000000 "));
  EXPECT_EQ(on_every_start("cols * 10^18 > start_col * 10^18"), "proved");
  EXPECT_EQ(on_every_start("cols > 0", "2 * cols == 1"), "matches no row, so nothing is shown");
}

TEST(Classes, WhatCannotBeDecidedSaysWhy) {
  for (const char* then : {"cols * cols > 0", "cols * start_col >= 0", "isqrt(cols) < 10^9", "2^cols > 0",
                           "gcd(cols, 2) < 3", "xor(cols, 1) >= 0", "start_col % cols >= 0"})
    EXPECT_THAT(on_every_start(then), HasSubstr("undecided on 1 class (it is not linear")) << then;
  EXPECT_THAT(on_every_start("cols / 0 == 1"), HasSubstr("undecided on 1 class (a division by zero)"));
  EXPECT_THAT(on_every_start("cols > 0.5"), HasSubstr("undecided on 1 class (a number that is not whole)"));
  EXPECT_THAT(on_every_start("cols < 10^30"), HasSubstr("undecided on 1 class (a number past 64 bits)"));
  EXPECT_THAT(on_every_start("cols * (1 / 0) == 0 or cols / (1 / 0) == 0"), HasSubstr("undecided"));
  EXPECT_EQ(on_every_start("cols > 0 or cols * cols == 2"), "proved");
  EXPECT_THAT(on_every_start("cols < 9 and cols * cols > 0"),
              HasSubstr("smallest known counterexample: cols=9 "));
}

TEST(Classes, AnUnfinishedClassNeitherProvesNorRefutes) {
  const Table table = table_of_classes({{}, {.outcome = "unknown", .status = "pending"}});
  EXPECT_EQ(judge({.then = "outcome == first"}, table).text, "undecided on 1 class (unfinished), true on 1");
  EXPECT_EQ(judge({.then = "cols > 1"}, table.select(std::vector<std::size_t>{1})).finding,
            Finding::undecided);
}

TEST(Classes, AFilterKeepsTheClassesThatHaveAMatch) {
  const Table table = table_of_classes({{1, 0, 0, 2, 0}, {2, 0, 0, 2, 0}, {5, 0, 0, 0, 0}});
  EXPECT_EQ(classes_where("cols == 1001", table).rows, std::vector<std::size_t>{0});
  EXPECT_EQ(classes_where("cols_per_j == 0 and cols * cols == 25", table).rows, std::vector<std::size_t>{2});
}

TEST(Classes, AFilterKeepsNoClassThatOnlyMightMatch) {
  const Table table = table_of_classes({{}, {.outcome = "unknown", .status = "pending"}});
  for (const char* condition : {"cols * cols == 2", "cols / 0 == 1", "cols * 0.5 < 0"})
    EXPECT_THROW(classes_where(condition, table), ConfigError) << condition;
  const MatchingClasses first = classes_where("outcome == first", table);
  EXPECT_EQ(first.rows, std::vector<std::size_t>{0});
  EXPECT_EQ(first.open, 1U);
  EXPECT_EQ(classes_where("outcome == unknown", table).rows, std::vector<std::size_t>{1});
  EXPECT_TRUE(classes_where("outcome == first", table_of_classes({{.outcome = "unknown"}})).rows.empty());
}

}  // namespace
}  // namespace gamesweep::jobs
