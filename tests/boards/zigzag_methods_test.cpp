// Which method the planner gives a board that more than one could solve.
#include <gtest/gtest.h>

#include "jobs/games/zigzag/plan/keys.hpp"
#include "jobs/games/zigzag/plan/planner.hpp"

namespace gamesweep::jobs {
namespace {

Method method_of(const std::vector<std::string>& words) {
  return plan_zigzag_jobs(Parameters::from_words(words, zigzag_keys())).list.front().method;
}

TEST(ZigzagMethods, SevenLongRowsAreAStripWhereTheBoundsAreKnownToSettle) {
  EXPECT_EQ(method_of({"rows=7", "cols=120"}), Method::strip);
  EXPECT_EQ(method_of({"rows=120", "cols=7"}), Method::strip);
  EXPECT_EQ(method_of({"rows=7", "cols=119"}), Method::search);
  EXPECT_EQ(method_of({"rows=7", "cols=120", "goals=same-row"}), Method::search);
}

}  // namespace
}  // namespace gamesweep::jobs
