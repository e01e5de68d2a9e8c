#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "solver/core/pace.hpp"
#include "solver/impartial/octal/position.hpp"
#include "tests/impartial/rules.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::impartial {
namespace {

// The mex over all the moves of one heap, given the values below it.
std::uint16_t plain_mex(const OctalCode& code, const std::vector<std::uint16_t>& known, std::size_t heap) {
  std::array<bool, 4096> seen{};
  const std::uint16_t* values = known.data();
  seen[0] = code.may_empty(heap);
  for (const std::size_t take : code.takes()) {
    if (take < heap) seen[values[heap - take]] = true;
  }
  for (const std::size_t take : code.splits()) {
    for (std::size_t part = 1; 2 * part + take <= heap; ++part)
      seen[values[part] ^ values[heap - take - part]] = true;
  }
  return static_cast<std::uint16_t>(std::ranges::find(seen, false) - seen.begin());
}

std::vector<std::uint16_t> values_of(OctalSequence& game, std::size_t count) {
  game.reach(count - 1, endless());
  std::vector<std::uint16_t> values(count);
  for (Heap heap = 0; heap < count; ++heap) values[heap] = static_cast<std::uint16_t>(game.at(heap));
  return values;
}

std::vector<std::uint16_t> values_of(const OctalCode& code, std::size_t count) {
  OctalSequence game(code, test_memory());
  return values_of(game, count);
}

void expect_plain_values(const std::string& text, std::size_t count, std::size_t step = 1) {
  const OctalCode code(text);
  const std::vector<std::uint16_t> values = values_of(code, count);
  for (std::size_t heap = 0; heap < count; heap += step)
    ASSERT_EQ(values[heap], plain_mex(code, values, heap)) << text << " " << heap;
  at_every_level([&] { EXPECT_EQ(values_of(code, count), values) << text; });
}

TEST(Octal, RandomCodesMatchAPlainMex) {
  rules::Random random(6);
  for (int round = 0; round < 60; ++round) {
    std::string code = round % 10 == 0 ? "4." : "0.";
    for (int digits = rules::pick(random, 1, 5); digits > 0; --digits)
      code += std::to_string(rules::pick(random, 0, 7));
    expect_plain_values(code, 1200);
  }
  expect_plain_values("0." + std::string(40, '0') + "36" + std::string(21, '0') + "7", 1200);
}

// .127 and .104 have common classes that alternate, and the others keep finding rare heaps for long.
TEST(Octal, SparseGamesMatchAPlainMex) {
  for (const char* code : {".6", ".16", ".56", ".127", ".104", ".376", ".354", ".644"})
    expect_plain_values(code, 8000);
  expect_plain_values(".6", 26'000, 7);
}

// Long enough that most splits lie beyond the sample.
TEST(Octal, GamesWithoutASparseSpaceMatchAPlainMex) {
  for (const char* code : {".165", ".166", ".164"}) expect_plain_values(code, 6000);
  expect_plain_values(".04", 16'000, 3);
}

// As when another job of the caller's has thrown. A loop of oneTBB that belongs to the group does nothing.
template <typename Work>
auto in_cancelled_group(Work work) {
  decltype(work()) result;
  tbb::task_group group;
  group.run_and_wait([&] {
    group.cancel();
    result = work();
  });
  return result;
}

// The threads overlap guessing and checking in the first two games, and share each block in the third.
TEST(Octal, NeitherThreadsNorACancelledGroupChangeAnything) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 4);
  for (const auto& game : {std::pair{".6", 60'000}, {".376", 150'000}, {".0077", 16'000}}) {
    const OctalCode code(game.first);
    const auto run = [&] { return values_of(code, game.second); };
    const std::vector<std::uint16_t> values = tbb::task_arena(4).execute(run);
    EXPECT_EQ(values, tbb::task_arena(1).execute(run)) << game.first;
    EXPECT_EQ(values, tbb::task_arena(4).execute([&] { return in_cancelled_group(run); })) << game.first;
    for (std::size_t heap = values.size() - 100; heap < values.size(); ++heap) {
      ASSERT_EQ(values[heap], plain_mex(code, values, heap)) << game.first;
    }
  }
}

TEST(Octal, APeriodNeedsTheWholeGuySmithStretch) {
  OctalSequence kayles(OctalCode(".77"), test_memory());
  EXPECT_EQ(kayles.prove_period(166, endless()), std::nullopt);
  EXPECT_EQ(kayles.prove_period(167, endless()), (Period{71, 12}));
  EXPECT_EQ(kayles.prove_period(166, endless()), std::nullopt);
}

TEST(Octal, HugeHeapsHaveMovesThroughThePeriod) {
  const auto kayles = std::make_shared<OctalSequence>(OctalCode(".77"), test_memory());
  kayles->reach(largest_heap, endless());
  const PositionPtr position = octal_position(kayles, {largest_heap});
  EXPECT_EQ(position->grundy(), kayles->at(largest_heap % 12 + 120));
  const std::vector<Move> wins = position->winning_moves(50);
  EXPECT_EQ(wins.size(), 50);
  for (const Move& move : wins) EXPECT_EQ(move.play()->outcome(), Outcome::second);
  EXPECT_TRUE(position->find_moves({position->grundy(), 1}).empty());
}

TEST(Octal, GoesOnFromSavedProgress) {
  const OctalCode code(".127");
  const std::atomic<bool> stop{true};
  ProgressBuffer saved;
  int stops = 0;
  for (std::optional<Period> period; !period; ++stops) {
    OctalSequence game(code, test_memory());
    game.restore(saved);
    Budget budget(&stop);
    try {
      period = game.prove_period(1'000'000, budget);
      EXPECT_EQ(values_of(game, 50'000), values_of(code, 50'000));
    } catch (const Interrupted&) {
      ASSERT_LT(stops, 1000);
      game.save(saved);
    }
  }
  EXPECT_GT(stops, 1);
}

TEST(Octal, StaysWithinItsPool) {
  MemoryPool memory(100'000);
  OctalSequence game(OctalCode(".16"), memory);
  EXPECT_THROW(game.reach(1'000'000, endless()), OutOfBudget);
  EXPECT_EQ(values_of(game, 5000), values_of(OctalCode(".16"), 5000));
}

TEST(Octal, ReadsCodes) {
  EXPECT_EQ(OctalCode(".770").text(), "0.77");
  EXPECT_EQ(OctalCode("4.0").text(), "4.0");
  for (const char* text : {"", "77", "0.", "0.G", "1.7", "0.7.7", "-0.7"})
    EXPECT_THROW(OctalCode{text}, std::invalid_argument) << text;
}

}  // namespace
}  // namespace gamesweep::impartial
