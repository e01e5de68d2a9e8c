// Progress that an earlier release saved must still be taken up.

#include <numeric>

#include "solver/impartial/misere/search.hpp"
#include "solver/impartial/octal/sequence.hpp"
#include "solver/impartial/subtraction.hpp"
#include "tests/impartial/solved.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::impartial {
namespace {

TEST(Formats, OctalProgress) {
  OctalSequence game(OctalCode(".16"), test_memory());
  ProgressBuffer saved = sample_progress("octal-progress-1.bin");
  game.restore(saved);
  EXPECT_GE(game.size(), 1000);
  EXPECT_EQ(game.prove_period(600'000, endless()), (Period{105'351, 149'459}));
}

TEST(Formats, SubtractionProgress) {
  SubtractionSequence game({SubtractionSet::Kind::finite, {4, 9, 12}}, ValueKind::grundy, test_memory());
  ProgressBuffer saved = sample_progress("subtraction-progress-1.bin");
  game.restore(saved);
  ProgressBuffer saved_again;
  game.save(saved_again);
  std::array<std::byte, 60> bytes{};
  EXPECT_TRUE(saved_again.read(bytes)) << "the values were not taken up";
  EXPECT_EQ(game.prove_period(endless()), (Period{18, 21}));
}

TEST(Formats, PackedSubtractionProgress) {
  // Of the Grundy values to heap 4200.
  const SubtractionSet set{.moves = {4, 9, 12, 2000}};
  SubtractionSequence game(set, ValueKind::grundy, test_memory());
  ProgressBuffer saved = sample_progress("subtraction-progress-2.bin");
  game.restore(saved);
  auto brute = rules::subtraction(set.moves);
  for (Heap heap = 0; heap <= 4200; ++heap) ASSERT_EQ(game.at(heap), brute.grundy(heap));
  EXPECT_FALSE(game.has_reached(4201));
}

TEST(Formats, PeriodicSubtractionProgress) {
  const SubtractionSet set{.moves = {4, 9, 12}};
  SubtractionSequence game(set, ValueKind::grundy, test_memory());
  ProgressBuffer saved = sample_progress("subtraction-progress-3.bin");
  game.restore(saved);
  auto brute = rules::subtraction(set.moves);
  for (Heap heap = 0; heap <= 200; ++heap) ASSERT_EQ(game.at(heap), brute.grundy(heap));
}

// The moves 1 to n give a heap its remainder modulo n + 1.
TEST(Formats, SubtractionValuesOfEveryWidthSurviveASave) {
  for (const std::uint32_t largest : {1, 2, 6, 100, 300}) {
    SubtractionSet set{.moves = std::vector<std::uint32_t>(largest)};
    std::iota(set.moves.begin(), set.moves.end(), 1);
    for (const bool is_periodic : {false, true}) {
      if (!is_periodic) set.moves.push_back(10'000);
      SubtractionSequence game(set, ValueKind::grundy, test_memory());
      game.reach(5001, endless());
      ProgressBuffer saved;
      game.save(saved);
      SubtractionSequence restored(set, ValueKind::grundy, test_memory());
      restored.restore(saved);
      EXPECT_EQ(restored.has_reached(1'000'000), is_periodic);
      for (Heap heap = 0; heap <= 5001; ++heap) ASSERT_EQ(restored.at(heap), heap % (largest + 1));
      set.moves.resize(largest);
    }
  }
}

TEST(Formats, MisereProgress) {
  // Of Kayles to heap 14.
  ProgressBuffer sample = sample_progress("misere-progress-1.bin");
  const auto search = MisereSearch::restored(sample, test_memory());
  ASSERT_NE(search, nullptr);
  const std::size_t sums = search->size();
  EXPECT_EQ(MiserePosition(solved_code("0.77", {14}), search, endless()).genus().text(), "2^20");
  EXPECT_EQ(search->size(), sums) << "it was searched anew";

  const PositionPtr larger = solved_code("0.77", {48});
  const std::atomic<bool> stop{true};
  Budget stopped(&stop);
  EXPECT_THROW(MiserePosition(larger, search, stopped), Interrupted);
  ProgressBuffer saved;
  search->save(saved);
  const auto resumed = MisereSearch::restored(saved, test_memory());
  EXPECT_EQ(resumed->size(), search->size());
  EXPECT_EQ(MiserePosition(larger, resumed, endless()).genus(), misere_of(larger)->genus());

  ProgressBuffer other = sample_progress("octal-progress-1.bin");
  EXPECT_EQ(MisereSearch::restored(other, test_memory()), nullptr);
}

TEST(Formats, AnUnknownLayoutIsIgnored) {
  OctalSequence game(OctalCode(".77"), test_memory());
  ProgressBuffer saved = sample_progress("subtraction-progress-1.bin");
  game.restore(saved);
  EXPECT_EQ(game.prove_period(1000, endless()), (Period{71, 12}));
}

}  // namespace
}  // namespace gamesweep::impartial
