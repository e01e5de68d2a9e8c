// The program refuses memory from within `operator new`, and then saves the workspace. So every solver must
// be fit to save wherever an allocation fails.
#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <optional>
#include <tuple>
#include <utility>

#include "jobs/budget/sanitizers.hpp"
#include "jobs/config/plan.hpp"
#include "jobs/games/registry.hpp"
#include "tests/support/progress_buffer.hpp"

#if !GAMESWEEP_SANITIZED

namespace {
thread_local std::uint64_t allocations_until_failure = 0;  // 0 for never.
}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  const bool fails = allocations_until_failure == 1;
  if (allocations_until_failure > 0) --allocations_until_failure;
  void* block = fails ? nullptr : std::malloc(std::max<std::size_t>(bytes, 1));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

namespace gamesweep::jobs {
namespace {

Row answer_columns(const Sweep& sweep, Workspace& workspace) {
  Budget budget;
  JobContext context{&workspace, budget, MemoryPool::unlimited()};
  const Row values = sweep.solve(0, context).values;
  Row answers;
  for (std::size_t place = 0; const Column& column : sweep.columns()) {
    if (column.role == ColumnRole::answer) answers.push_back(values.at(place));
    if (column.role != ColumnRole::key) ++place;
  }
  return answers;
}

// Nothing if the job needs fewer allocations.
std::optional<ProgressBuffer> saved_after_failure(const Sweep& sweep, std::uint64_t allocation) {
  const std::unique_ptr<Workspace> workspace = sweep.open_workspace(0, MemoryPool::unlimited());
  Budget budget;
  JobContext context{workspace.get(), budget, MemoryPool::unlimited()};
  allocations_until_failure = allocation;
  try {
    std::ignore = sweep.solve(0, context);
  } catch (const std::bad_alloc&) {
    EXPECT_EQ(allocations_until_failure, 0U);
  }
  if (std::exchange(allocations_until_failure, 0) > 0) return std::nullopt;
  ProgressBuffer saved;
  workspace->save(saved);
  return saved;
}

void expect_to_survive_failures(const Sweep& sweep) {
  const Row expected = answer_columns(sweep, *sweep.open_workspace(0, MemoryPool::unlimited()));
  std::uint64_t allocation = 1;
  for (; auto saved = saved_after_failure(sweep, allocation); allocation += 1 + allocation / 4) {
    const std::unique_ptr<Workspace> workspace = sweep.open_workspace(0, MemoryPool::unlimited());
    workspace->restore(*saved);
    std::byte left{};
    ASSERT_FALSE(saved->get(left)) << "allocation " << allocation;
    ASSERT_EQ(answer_columns(sweep, *workspace), expected) << "allocation " << allocation;
  }
  EXPECT_GT(allocation, 1U);
}

TEST(Shortage, WhatIsSavedAfterAFailedAllocationGivesTheSameAnswer) {
  for (const PlannedSweep& planned : load_plan(GAMESWEEP_TEST_DATA "/short-jobs.yaml", all_games()).sweeps) {
    SCOPED_TRACE(planned.name);
    tbb::task_arena(1).execute([&] { expect_to_survive_failures(*planned.sweep); });
  }
}

}  // namespace
}  // namespace gamesweep::jobs

#endif
