#include "solver/impartial/subtraction.hpp"

#include "solver/core/pace.hpp"
#include "solver/impartial/census.hpp"
#include "tests/impartial/rules.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::impartial {
namespace {

Period proved_period(const SubtractionSet& set, ValueKind kind) {
  return SubtractionSequence(set, kind, test_memory()).prove_period(endless());
}

Census census_one_by_one(unsigned largest_move, ValueKind kind, std::uint64_t first, std::uint64_t last) {
  Census census;
  for (std::uint64_t set = first; set < last; ++set) {
    census.add({{{proved_period(census_set(largest_move, set), kind).length, 1}}, set});
  }
  return census;
}

TEST(Subtraction, PeriodsAndBlocksAreThoseOfTheValues) {
  for (std::uint64_t index = 0; index < 256; ++index) {
    const SubtractionSet set = census_set(9, index);
    auto brute = rules::subtraction(set.moves);
    std::vector<std::uint64_t> grundy;
    std::vector<std::uint64_t> wins;
    std::string route;
    for (Heap heap = 0; heap < 400; ++heap) {
      grundy.push_back(brute.grundy(heap));
      wins.push_back(grundy.back() != 0 ? 1 : 0);
      route += std::to_string(wins.back());
    }
    ASSERT_EQ(proved_period(set, ValueKind::grundy), rules::observed_period(grundy)) << set.text();
    SubtractionSequence sequence(set, ValueKind::outcome, test_memory());
    ASSERT_EQ(sequence.prove_period(endless()), rules::observed_period(wins)) << set.text();
    const Blocks blocks = longest_blocks(sequence, rules::observed_period(wins));
    for (const auto& [length, digit] : {std::pair{blocks.wins, '1'}, std::pair{blocks.losses, '0'}}) {
      ASSERT_NE(route.find(std::string(length, digit)), std::string::npos);
      ASSERT_EQ(route.find(std::string(length + 1, digit)), std::string::npos);
    }
  }
}

TEST(Subtraction, GameLengthIsThatOfMinimax) {
  const SubtractionSet set{SubtractionSet::Kind::finite, {2, 4, 7}};
  auto brute = rules::subtraction(set.moves);
  SubtractionSequence game(set, ValueKind::grundy, test_memory());
  game.reach(200, endless());
  SubtractionLengths lengths(test_memory());
  std::vector<std::uint32_t> expected;
  for (Heap heap = 0; heap <= 200; ++heap) {
    std::set<std::uint32_t> options;
    for (const auto& [name, next] : brute.moves(heap)) {
      if (brute.grundy(heap) == 0 || brute.grundy(next) == 0) options.insert(expected[next] + 1);
    }
    expected.push_back(options.empty() ? 0 : brute.grundy(heap) == 0 ? *options.rbegin() : *options.begin());
    ASSERT_EQ(lengths.of(game, heap, endless()), expected.back());
  }
}

TEST(Subtraction, GoesOnFromSavedProgress) {
  const std::atomic<bool> stop{true};
  for (const SubtractionSet& set : {SubtractionSet{SubtractionSet::Kind::primes},
                                    SubtractionSet{SubtractionSet::Kind::finite, {3, 4001, 30'011}}}) {
    const Heap heap = set.moves.empty() ? 6000 : largest_heap;
    SubtractionSequence stopped(set, ValueKind::grundy, test_memory());
    Budget budget(&stop);
    ASSERT_THROW(stopped.reach(heap, budget), Interrupted);
    ProgressBuffer saved;
    stopped.save(saved);
    SubtractionSequence resumed(set, ValueKind::grundy, test_memory());
    resumed.restore(saved);
    EXPECT_EQ(resumed.at(1000), stopped.at(1000));
    resumed.reach(heap, endless());
    stopped.reach(heap, endless());
    for (Heap back = 0; back < 5000; ++back) ASSERT_EQ(resumed.at(heap - back), stopped.at(heap - back));
  }
}

TEST(Subtraction, SavedValuesOfEveryWidthComeBack) {
  rules::Random random(6);
  for (int bits = 0; bits <= 16; ++bits) {
    const Heap last = rules::pick(random, 4095, 9000);
    HeapValues values(std::nullopt, test_memory());
    values.reach(last, [&](Storage<std::uint16_t>& list, std::size_t count) {
      while (list.size() < count) list.push_back(rules::pick(random, 0, (1 << bits) - 1));
    });
    ProgressBuffer saved;
    values.save(saved);
    HeapValues resumed(std::nullopt, test_memory());
    resumed.restore(saved);
    ASSERT_EQ(resumed.size(), last + 1);
    for (Heap heap = 0; heap <= last; ++heap) ASSERT_EQ(resumed.at(heap), values.at(heap)) << bits;
  }
}

TEST(Census, AgreesWithEachSetSolvedAlone) {
  rules::Random random(5);
  for (const ValueKind kind : {ValueKind::outcome, ValueKind::grundy}) {
    for (const unsigned largest : {1, 2, 7, 10, 18, 26, 31, 32, 33, 47, 64}) {
      const std::uint64_t sets = std::uint64_t{1} << (largest - 1);
      const std::uint64_t count = std::min<std::uint64_t>(sets, largest <= 10 ? 512 : 75);
      const std::uint64_t first = random() % (sets - count + 1);
      const Census expected = census_one_by_one(largest, kind, first, first + count);
      at_every_level([&] {
        EXPECT_EQ(take_census(largest, kind, first, first + count, endless()), expected) << largest;
      });
    }
  }
}

TEST(Census, PiecesAddUpInAnyOrder) {
  Census census = take_census(18, ValueKind::outcome, 70'001, 1 << 17, endless());
  census.add(take_census(18, ValueKind::outcome, 0, 70'001, endless()));
  EXPECT_EQ(census, take_census(18, ValueKind::outcome, 0, 1 << 17, endless()));
}

TEST(Census, StopsWithItsBudget) {
  const std::atomic<bool> stop{true};
  Budget budget(&stop);
  EXPECT_THROW(take_census(40, ValueKind::outcome, 0, std::uint64_t{1} << 39, budget), Interrupted);
}

}  // namespace
}  // namespace gamesweep::impartial
