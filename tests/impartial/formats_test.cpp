// Progress that an earlier release saved must still be taken up.

#include "solver/impartial/octal/sequence.hpp"
#include "solver/impartial/subtraction.hpp"
#include "tests/impartial/conformance.hpp"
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

TEST(Formats, AnUnknownLayoutIsIgnored) {
  OctalSequence game(OctalCode(".77"), test_memory());
  ProgressBuffer saved = sample_progress("subtraction-progress-1.bin");
  game.restore(saved);
  EXPECT_EQ(game.prove_period(1000, endless()), (Period{71, 12}));
}

}  // namespace
}  // namespace gamesweep::impartial
