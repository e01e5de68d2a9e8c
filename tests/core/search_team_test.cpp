#include "solver/core/search_team.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <stdexcept>

#include "solver/core/in_parallel.hpp"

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

// The helper is two positions deep when the leader announces news of the outer one.
TEST(PlainThreads, AnAnnouncementRecallsTheOthersToItsPosition) {
  constexpr std::uint64_t outer_hash = 0x1111'1111'0000'0001;
  constexpr std::uint64_t inner_hash = 0x2222'2222'0000'0002;
  SearchTeam team(2);
  BoundlessTable table;
  Budget budget(nullptr, Budget::Clock::now() + std::chrono::minutes(1));
  const auto search = [&](TeamMember& member) -> std::optional<bool> {
    TeamMember::BusyMark outer(member, outer_hash);
    if (member.number() == 0) {
      while (!member.is_busy(inner_hash) && member.step()) {
      }
      EXPECT_EQ(member.crowd(outer_hash), 2U);
      member.announce();
    }
    TeamMember::BusyMark inner(member, member.number() == 0 ? 3 : inner_hash);
    while (member.step()) {
    }
    EXPECT_FALSE(inner.take_news());
    EXPECT_EQ(outer.take_news(), member.number() == 1);
    return member.number() == 1 ? std::optional(true) : std::nullopt;
  };
  EXPECT_EQ(team.run(table, budget, search), true);
  EXPECT_FALSE(budget.exhausted());
}

// A result that is rated too low is the first that a table forgets, and the last that it saves.
TEST(PlainThreads, AMarkedPositionIsRatedByAllTheNodesInIt) {
  SearchTeam team(2);
  BoundlessTable table;
  Budget budget;
  team.run(table, budget, [](TeamMember& member) -> std::optional<bool> {
    const auto spend = [&](int nodes) {
      for (; nodes > 0; --nodes) EXPECT_TRUE(member.step());
    };
    TeamMember::BusyMark longer(member, 1);
    spend(2);
    TeamMember::BusyMark shorter(member, 1);
    spend(5);
    EXPECT_EQ(shorter.pool_work(), 5U);
    EXPECT_EQ(longer.pool_work(), 5U + 7U);
    return true;
  });
}

// These two are the only ways in which a solver hands work to oneTBB.
TEST(CancelledGroup, LeavesNoSearchOrLoopHalfDone) {
  std::optional<bool> result;
  std::atomic<std::size_t> visited = 0;
  tbb::task_arena(2).execute([&] {
    tbb::task_group group;
    group.run_and_wait([&] {
      group.cancel();
      BoundlessTable table;
      Budget budget;
      result = SearchTeam().run(table, budget, [](TeamMember& member) -> std::optional<bool> {
        while (member.nodes() < 100'000) {
          if (!member.step()) return std::nullopt;
        }
        return true;
      });
      in_parallel(0, 1000, 1, [&](std::size_t first, std::size_t end) { visited += end - first; });
    });
  });
  EXPECT_EQ(result, true);
  EXPECT_EQ(visited, 1000);
}

}  // namespace
}  // namespace gamesweep
