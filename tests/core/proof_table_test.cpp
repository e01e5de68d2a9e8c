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

TEST(ProofTable, AnEqualFirstWordDoesNotMakeAHit) {
  ProofBucket<3> bucket{};
  ProofBucket<3>::Detail unused;
  EXPECT_EQ(bucket.find({0, 0, 0}, unused), std::nullopt);
  bucket.insert({{1, 2, 3}, {true, 1}});
  bucket.insert({{1, 2, 4}, {false, 1}});
  EXPECT_EQ(bucket.find({1, 2, 3}, unused), true);
  EXPECT_EQ(bucket.find({1, 2, 4}, unused), false);
  EXPECT_EQ(bucket.find({1, 0, 3}, unused), std::nullopt);
}

// Exactness rests on this: the hash stands in for the first word.
TEST(ProofTable, TheFirstWordCanBeRecoveredFromTheHash) {
  const auto inverse = [](std::uint64_t odd) {
    std::uint64_t result = odd;
    for (int step = 0; step < 5; ++step) result *= 2 - odd * result;
    return result;
  };
  const auto unmix = [&](std::uint64_t hash) {
    hash *= inverse(0xd6e8feb86659fd93);
    return (hash ^ hash >> 32U) * inverse(0xbf58476d1ce4e5b9);
  };
  std::mt19937_64 random(2);
  for (int round = 0; round < 1000; ++round) {
    const TestTable::Key key{random(), random(), random()};
    EXPECT_EQ(unmix(TestTable::hash(key)) ^ unmix(TestTable::hash({0, key[1], key[2]})), key[0]);
  }
}

TEST(ProofTable, GrowsWithinItsPoolAndKeepsItsResults) {
  MemoryPool memory(4 << 20);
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
    EXPECT_GT(found, count * 85 / 100);  // Buckets overflow by 14% before a large table grows.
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
  MemoryPool memory(1 << 24);
  TestTable table(memory);
  constexpr std::uint64_t count = 20'000;
  for (std::uint64_t number = 0; number < count; ++number) {
    if (table.room(number) == 0) table.grow();
    store_number(table, number, number);
  }
  ProgressBuffer buffer;
  table.save(buffer);
  TestTable restored(memory);
  EXPECT_GT(restored.restore(buffer), count * 9 / 10);
  for (std::uint64_t number = 0; number < count; ++number) {
    ASSERT_EQ(probe_number(restored, number), probe_number(table, number));
  }
}

// The keys differ by little, so that a key torn between two writes is likely to be a third real key.
TEST(PlainThreads, FightingOverOneBucketNeverReadAWrongResult) {
  ProofBucket<3> bucket{};
  ProofBucket<3>::Detail unused;
  std::atomic<int> hits = 0;
  std::atomic<int> wrong = 0;
  const auto fight = [&](unsigned seed) {
    std::mt19937 random(seed);
    for (int round = 0; round < 100'000; ++round) {
      const std::uint64_t number = random() % 8;
      const TestTable::Key key{number & 1U, number & 2U, number & 4U};
      const bool truth = std::popcount(number) % 2 == 1;
      if (const std::optional<bool> result = bucket.find(key, unused)) {
        ++(*result == truth ? hits : wrong);
      } else {
        bucket.insert({key, {truth, 1}});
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
