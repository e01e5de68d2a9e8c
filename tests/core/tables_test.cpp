#include <gtest/gtest.h>

#include <array>
#include <map>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "solver/core/flat_map.hpp"
#include "solver/core/interner.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep {
namespace {

using Words = std::vector<std::uint32_t>;

Words few_words(std::mt19937& random) {
  Words words(random() % 7);
  for (std::uint32_t& word : words) word = random() % 5;
  return words;
}

TEST(Storage, ARestoredOneTakesTheMemoryOfOneThatGrewInPieces) {
  MemoryPool unbroken(1U << 20U);
  MemoryPool resumed(1U << 20U);
  Storage<char> grown(unbroken);
  while (grown.size() < 10'000) grown.resize(grown.size() + 37);
  ProgressBuffer buffer;
  grown.save(buffer);
  Storage<char> restored(resumed);
  restored.restore(buffer);
  EXPECT_EQ(resumed.available(), unbroken.available());
}

TEST(HashIndex, TellsApartThingsWithOneHash) {
  HashIndex index;
  for (std::uint32_t entry = 0; entry < 100; ++entry) index.add(entry % 2, entry);
  for (std::uint32_t entry = 0; entry < 100; ++entry)
    EXPECT_EQ(index.find(entry % 2, [&](std::uint32_t found) { return found == entry; }), entry);
  EXPECT_FALSE(index.find(7, [](std::uint32_t) { return true; }));
}

TEST(Interner, NumbersListsInTheOrderOfTheirArrivalAndNeverMovesThem) {
  std::mt19937 random(1);
  Interner<std::uint32_t> interner;
  std::map<Words, std::uint32_t> numbers{{{9, 9}, 0}};
  const auto first = interner[interner.intern(Words{9, 9})];
  for (int turn = 0; turn < 30000; ++turn) {
    const Words words = few_words(random);
    ASSERT_EQ(interner.find(words).has_value(), numbers.contains(words));
    ASSERT_EQ(interner.intern(words), numbers.emplace(words, numbers.size()).first->second);
  }
  for (const auto& [words, number] : numbers) ASSERT_TRUE(std::ranges::equal(interner[number], words));
  EXPECT_EQ(first.data(), interner[0].data());
}

TEST(Interner, KeepsWhatItHasWhenThePoolRunsOutAndRestoresIt) {
  MemoryPool memory(20000);
  Interner<std::uint32_t> interner(memory);
  std::uint32_t count = 0;
  EXPECT_THROW(for (;; ++count) interner.intern(Words{count, 1}), OutOfBudget);
  EXPECT_EQ(interner.size(), count);

  ProgressBuffer buffer;
  interner.save(buffer);
  Interner<std::uint32_t> restored;
  ASSERT_TRUE(restored.restore(buffer));
  for (std::uint32_t number = 0; number < count; ++number) ASSERT_EQ(restored.find(Words{number, 1}), number);
}

TEST(FlatMap, AgreesWithAnOrderedMap) {
  using Key = std::array<std::int64_t, 2>;
  std::mt19937 random(2);
  FlatMap<std::int64_t> map(MemoryPool::unlimited(), 2);
  std::map<Key, std::uint32_t> expected;
  for (int turn = 0; turn < 30000; ++turn) {
    const Key key{static_cast<std::int64_t>(random() % 100) - 50, static_cast<std::int64_t>(random() % 200)};
    ASSERT_EQ(map.find(key), expected.contains(key) ? std::optional(expected[key]) : std::nullopt);
    map.set(key, expected[key] = turn % 3 == 0 ? UINT32_MAX : random());
  }
  std::map<Key, std::uint32_t> visited;
  map.for_each([&](auto key, std::uint32_t value) { visited[{key[0], key[1]}] = value; });
  EXPECT_EQ(visited, expected);
}

TEST(FlatMap, IsRestoredWholeInTheMemoryThatItHad) {
  std::mt19937_64 random(3);
  for (const std::size_t count : {0, 1, 11, 12, 20'000}) {
    MemoryPool memory(1 << 30);
    MemoryPool other_memory(1 << 30);
    FlatMap<std::int64_t, 2> map(memory);
    FlatMap<std::int64_t, 2> restored(other_memory);
    const auto word = [&] { return static_cast<std::int64_t>(random()) >> random() % 64; };
    while (map.size() < count) map.set(std::array{word(), word()}, static_cast<std::uint32_t>(word()));
    ProgressBuffer saved;
    map.save(saved);
    saved.put(7);
    restored.restore(saved);
    EXPECT_EQ(saved.take<int>(), 7);
    EXPECT_EQ(restored.size(), count);
    EXPECT_EQ(other_memory.available(), memory.available());
    map.for_each([&](auto key, std::uint32_t value) { ASSERT_EQ(restored.find(key), value); });
  }
}

TEST(FlatMap, HasTheSameOrderInEveryRunAndAnotherThanItsCopy) {
  using Map = FlatMap<std::uint64_t, 1>;
  using Keys = std::vector<std::uint64_t>;
  const auto order_after = [](const Keys& keys) {
    Map map(MemoryPool::unlimited());
    for (const std::uint64_t key : keys) map.set(std::array{key}, 0);
    Keys order;
    map.for_each([&](Map::Key key, std::uint32_t /*value*/) { order.push_back(key[0]); });
    return order;
  };
  Keys keys(10'000);
  std::iota(keys.begin(), keys.end(), 0);
  const Keys order = order_after(keys);
  EXPECT_EQ(order_after(keys), order);
  const Keys copied = order_after(order);
  const auto is_early = [&](std::uint64_t key) { return std::count(copied.data(), &copied[1000], key) > 0; };
  EXPECT_LT(std::count_if(order.data(), &order[1000], is_early), 200);
}

TEST(Storage, IsRestoredInTheMemoryThatItHad) {
  MemoryPool memory(1 << 30);
  MemoryPool other_memory(1 << 30);
  Storage<std::uint8_t> grown(memory);
  Storage<std::uint8_t> restored(other_memory);
  while (grown.size() < 1'100'000) grown.push_back(grown.size() % 251);
  ProgressBuffer saved;
  grown.save(saved);
  restored.restore(saved);
  EXPECT_TRUE(std::ranges::equal(restored, grown));
  EXPECT_EQ(other_memory.available(), memory.available());
  EXPECT_THROW(restored.restore(saved), std::runtime_error);
}

TEST(ProgressReader, LeavesAnotherLayoutToTheNextSolver) {
  ProgressBuffer saved;
  saved.put(std::array<std::uint32_t, 2>{5, 6});
  EXPECT_FALSE(saved.take_layout(6));
  EXPECT_FALSE(saved.take_layout(6));
  EXPECT_TRUE(saved.take_layout(5));
  EXPECT_TRUE(saved.take_layout(6));
  EXPECT_FALSE(saved.take_layout(6));
}

TEST(FlatMap, AFullOneStillChangesItsValuesAndAClearedOneHoldsNoMemory) {
  MemoryPool memory(5000);
  FlatMap<std::uint64_t, 1> map(memory);
  std::array<std::uint64_t, 1> key{0};
  EXPECT_THROW(for (;; ++key[0]) map.set(key, 1), OutOfBudget);
  --key[0];
  map.set(key, 2);
  EXPECT_EQ(map.recall(key, [] { return 3; }), 2U);
  map.clear();
  EXPECT_EQ(memory.available(), memory.capacity());
}

}  // namespace
}  // namespace gamesweep
