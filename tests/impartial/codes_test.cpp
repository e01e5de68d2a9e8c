// The codes beyond the octal ones: unequal splits, hexadecimal digits and digits that repeat.
#include "tests/impartial/solved.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::impartial {
namespace {

std::vector<std::uint64_t> values_by_every_move(const rules::Code& code, std::size_t count) {
  std::vector<std::uint64_t> values;
  Mex mex;
  for (std::size_t heap = 0; heap < count; ++heap) {
    mex.start(4 * count);
    for (std::size_t take = 0; take < code.digits.size() && take <= heap; ++take) {
      const int digit = code.digits[take];
      const std::size_t total = heap - take;
      if ((digit & (total == 0 ? 1 : 2)) != 0) mex.add(total == 0 ? 0 : values[total]);
      for (std::size_t one = 1; (digit & 12) != 0 && 2 * one <= total; ++one) {
        if ((digit & 4) != 0 && !(code.unequal && 2 * one == heap))
          mex.add(values[one] ^ values[total - one]);
        for (std::size_t two = one; (digit & 8) != 0 && one + 2 * two <= total; ++two) {
          mex.add(values[one] ^ values[two] ^ values[total - one - two]);
        }
      }
    }
    values.push_back(mex.least_missing());
  }
  return values;
}

// Returns whether a period was proved, which then gave some of the values.
bool expect_code_values(const rules::Code& code, std::size_t count) {
  const std::vector<std::uint64_t> expected = values_by_every_move(code, count);
  const auto game = solved_octal(OctalCode(code.text), count - 1);
  std::vector<std::uint64_t> found;
  found.reserve(count);
  for (Heap heap = 0; heap < count; ++heap) found.push_back(number(game->at(heap)));
  EXPECT_EQ(found, expected) << code.text;
  return game->known_period().has_value();
}

TEST(Codes, EachGameHasOneText) {
  const std::map<std::string, std::string> texts{{"4", "4.0"},
                                                 {"Grundy", "4!.0"},
                                                 {"4!", "4!.0"},
                                                 {"kayles", "0.77"},
                                                 {"officers", "0.6"},
                                                 {".3f0", "0.3F"},
                                                 {"0.777...", "0.[7]"},
                                                 {"0.3033[33]", "0.30[3]"},
                                                 {"0.1[2121]", "0.[12]"},
                                                 {"0.70[00]", "0.7"},
                                                 {"4.[4]", "4.[4]"},
                                                 {"Dawson's chess", "0.137"},
                                                 {"dawsons-kayles", "0.07"},
                                                 {"0.[0]", "0.0"}};
  for (const auto& [written, text] : texts) {
    EXPECT_EQ(OctalCode(written).text(), text);
    EXPECT_EQ(OctalCode(text).text(), text);
  }
  for (const char* bad : {"", "0.", "77", "0.G", "0.[]", "0.[3", "0.[3]1", "0.[3]...", "0....", "0!.7",
                          "0.7!", "2.7", "0.'7"}) {
    EXPECT_THROW(OctalCode{bad}, std::invalid_argument) << bad;
  }
}

TEST(Codes, HexadecimalAndRepeatingValuesAgreeWithEveryMove) {
  rules::Random random(7);
  int proved = 0;
  for (int round = 0; round < 60; ++round)
    proved += expect_code_values(rules::random_code(random, 16, 0), 220) ? 1 : 0;
  EXPECT_GT(proved, 3);
  expect_code_values({"0.FF", {0, 15, 15}}, 500);  // Its values fill several words.
  for (int round = 0; round < 40; ++round) {
    const rules::Code code = rules::random_code(random, round % 2 == 0 ? 8 : 16, 1 + round % 3);
    const bool repeats = OctalCode(code.text).repeating() > 0;
    EXPECT_FALSE(expect_code_values(code, 90) && repeats) << code.text;
  }
}

TEST(Codes, LargeValuesOfARepeatingCodeKeepTheirMovesAfterASave) {
  constexpr Heap heap = 600;
  const OctalCode code("0.1[67]");
  ProgressBuffer saved;
  solved_octal(code, heap - 1)->save(saved);
  const auto game = std::make_shared<OctalSequence>(code, test_memory());
  game->restore(saved);
  game->reach(heap, endless());
  std::map<Nimber, std::size_t> moves;
  for (Heap total = 1; total + 2 <= heap; ++total) {
    ++moves[game->at(total)];
    for (Heap part = 1; 2 * part <= total; ++part) ++moves[game->at(part) ^ game->at(total - part)];
  }
  ASSERT_GT(number(game->at(heap)), 256);
  for (std::uint64_t value = 0; value < 1100; ++value) {
    if (value <= number(game->at(heap))) {
      ASSERT_EQ(moves[Nimber{value}] == 0, Nimber{value} == game->at(heap)) << value;
    }
    if (value % 16 != 1) continue;
    ASSERT_EQ(octal_position(game, {heap})->find_moves({Nimber{value}, 100'000}).size(),
              moves[Nimber{value}]);
  }
}

TEST(Codes, ARepeatingCodeNeedsLittleMemoryForEachHeap) {
  MemoryPool memory(std::size_t{4000} * 128);
  EXPECT_NO_THROW(OctalSequence(OctalCode("0.1[67]"), memory).reach(4000, endless()));
}

TEST(Codes, UnequalSplitsAgreeWithEveryMove) {
  // Grundy's game gets a sparse space before heap 12,000.
  expect_code_values({"4!.0", {4}, true}, 14'000);
  int proved = 0;
  for (int digits = 1; digits < 64; ++digits) {
    const std::string text = "4!." + std::to_string(digits / 8) + std::to_string(digits % 8);
    proved += expect_code_values({text, {4, digits / 8, digits % 8}, true}, 1200) ? 1 : 0;
  }
  EXPECT_GT(proved, 3);
}

TEST(Codes, APeriodicGameHasTheSameSplitsInThreeAtAnySize) {
  rules::Random random(8);
  for (int checked = 0; checked < 6;) {
    const rules::Code code = rules::random_code(random, 16, 0);
    const auto game = solved_octal(OctalCode(code.text), 100);
    if (!game->known_period() || game->code().is_octal()) continue;
    ++checked;
    const PositionPtr large = octal_position(game, {100});
    std::map<Nimber, std::multiset<std::string>> by_value;
    for (const Move& move : large->moves(100'000)) by_value[*move.play()->grundy()].insert(move.name);
    for (std::uint64_t value = 0; value < 20; ++value) {
      ASSERT_EQ(BruteForce<Heap>::names_of(large->find_moves({Nimber{value}, 100'000})),
                by_value[Nimber{value}]);
    }
    const PositionPtr huge = octal_position(game, {largest_heap});
    EXPECT_TRUE(huge->find_moves({huge->grundy(), 1}).empty()) << code.text;
  }
}

}  // namespace
}  // namespace gamesweep::impartial
