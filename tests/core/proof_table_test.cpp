#include "solver/core/proof_table.hpp"

#include <gtest/gtest.h>

#include <random>
#include <thread>
#include <vector>

#include "tests/support/progress_buffer.hpp"

namespace gamesweep {
namespace {

using TestTable = ProofTable<3>;

TestTable::Key key_number(std::uint64_t number) { return {number % 7, number / 7 % 11, number / 77}; }
bool result_number(std::uint64_t number) { return std::popcount(number * 0x9e3779b97f4a7c15) % 2 == 1; }

void store_number(TestTable& table, std::uint64_t number, std::uint64_t work) {
  table.store(key_number(number), TestTable::hash(key_number(number)), result_number(number), work);
}
std::optional<bool> probe_number(const TestTable& table, std::uint64_t number) {
  return table.probe(key_number(number), TestTable::hash(key_number(number)));
}

TEST(ProofTable, EqualHashesDoNotMakeAHit) {
  MemoryPool memory(0);
  TestTable table(memory);
  EXPECT_EQ(table.probe({0, 0, 0}, 5), std::nullopt);
  table.store({1, 2, 3}, 5, true, 1);
  table.store({1, 2, 4}, 5, false, 1);
  EXPECT_EQ(table.probe({1, 2, 3}, 5), true);
  EXPECT_EQ(table.probe({1, 2, 4}, 5), false);
  EXPECT_EQ(table.probe({0, 2, 3}, 5), std::nullopt);
}

TEST(ProofTable, GrowsWithinItsPoolAndKeepsItsResults) {
  MemoryPool memory(6 << 20);
  {
    TestTable table(memory);
    constexpr std::uint64_t count = 90'000;
    for (std::uint64_t number = 0; number < count; ++number) {
      if (table.room(number) == 0) table.grow();
      store_number(table, number, 1);
    }
    std::uint64_t found = 0;
    for (std::uint64_t number = 0; number < count; ++number) {
      const std::optional<bool> result = probe_number(table, number);
      found += result ? 1 : 0;
      ASSERT_NE(result, !result_number(number));
    }
    EXPECT_GT(found, count * 9 / 10);
    EXPECT_LT(memory.available(), 1U << 20);
  }
  EXPECT_EQ(memory.available(), memory.capacity());
}

TEST(ProofTable, AFloodOfCheapResultsSparesTheCostlyOnes) {
  MemoryPool memory(0);
  TestTable table(memory);
  for (std::uint64_t number = 0; number < 50'000; ++number)
    store_number(table, number, number < 30 ? 1000 : 3);
  for (std::uint64_t number = 0; number < 30; ++number)
    EXPECT_EQ(probe_number(table, number), result_number(number));
}

TEST(ProofTable, SavedResultsAreRestored) {
  MemoryPool memory(1 << 20);
  TestTable table(memory);
  for (std::uint64_t number = 0; number < 40; ++number) store_number(table, number, number);
  ProgressBuffer buffer;
  table.save(buffer);
  TestTable restored(memory);
  EXPECT_EQ(restored.restore(buffer), 40U);
  for (std::uint64_t number = 0; number < 40; ++number)
    EXPECT_EQ(probe_number(restored, number), result_number(number));
}

// The keys differ by little, so that a key torn between two writes is likely to be a third real key.
TEST(ProofTable, ThreadsFightingOverOneBucketNeverReadAWrongResult) {
  MemoryPool memory(0);
  TestTable table(memory);
  std::atomic<int> hits = 0;
  std::atomic<int> wrong = 0;
  const auto fight = [&](unsigned seed) {
    std::mt19937 random(seed);
    for (int round = 0; round < 100'000; ++round) {
      const std::uint64_t number = random() % 8;
      const TestTable::Key key{number & 1U, number & 2U, number & 4U};
      const bool truth = std::popcount(number) % 2 == 1;
      if (const std::optional<bool> result = table.probe(key, 0)) {
        ++(*result == truth ? hits : wrong);
      } else {
        table.store(key, 0, truth, 1);
      }
    }
  };
  {
    std::vector<std::jthread> threads;
    threads.reserve(8);
    for (unsigned seed = 0; seed < 8; ++seed) threads.emplace_back(fight, seed);
  }
  EXPECT_GT(hits, 0);
  EXPECT_EQ(wrong, 0);
}

}  // namespace
}  // namespace gamesweep
