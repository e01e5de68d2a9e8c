#include "solver/core/search_team.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

namespace gamesweep {
namespace {

struct BoundlessTable {
  static std::uint64_t room(std::uint64_t /*stores*/) { return UINT64_MAX; }
  static void grow(const Budget& /*budget*/) {}
};

// The others search until they are told to unwind. Only if nobody tells them does the budget end.
void expect_a_throw_to_stop_the_team(std::size_t thrower) {
  constexpr std::size_t threads = 3;
  SearchTeam team(threads);
  BoundlessTable table;
  Budget budget(nullptr, Budget::Clock::now() + std::chrono::minutes(1));
  std::atomic<std::size_t> arrived = 0;
  const auto search = [&](TeamMember& member) -> std::optional<bool> {
    ++arrived;
    while (member.step()) {
      if (member.number() == thrower && arrived == threads) throw std::length_error("no room");
    }
    return std::nullopt;
  };
  EXPECT_THROW(team.run(table, budget, search), std::length_error);
  EXPECT_FALSE(budget.exhausted());
}

TEST(PlainThreads, ALeaderThatThrowsStopsItsHelpers) { expect_a_throw_to_stop_the_team(0); }
TEST(PlainThreads, AHelperThatThrowsStopsTheRest) { expect_a_throw_to_stop_the_team(2); }

}  // namespace
}  // namespace gamesweep
