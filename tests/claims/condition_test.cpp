#include "jobs/claims/condition.hpp"

#include <random>

#include "tests/claims/boards.hpp"
#include "tests/config/support.hpp"
#include "tests/support/trials.hpp"

namespace gamesweep::jobs {
namespace {

using testing::HasSubstr;

// On a 3x5 board that the second player wins, in a game of unknown length.
Truth truth_of(const std::string& text) {
  const Row row{"3x5", std::int64_t{3}, std::int64_t{5}, "second", Value(), "solved", 0.25};
  return Condition(text, board_columns()).test(row);
}

TEST(Condition, FollowsMathematicalUsage) {
  for (const char* text : {"1 + 2 * 3 == 7",
                           "(rows + cols) % 4 == 0",
                           "rows-cols == -2",
                           "10 - 3 - 2 == 5",
                           "-2^2 == -4",
                           "2^3^2 == 512",
                           "-7 / 2 == -4 and -7 % 2 == 1 and 7 % -2 == -1",
                           "cols mod rows = 2",
                           "1 < rows <= 3 < cols",
                           "not rows > cols",
                           "false and false or true",
                           "abs(rows - cols) == 2 && min(9, rows, cols) == 3 && MAX(rows, cols) == 5",
                           "gcd(12, -18, 0) == 6",
                           "xor(rows, cols) == 6",
                           "isqrt(9223372030926249000) == 3037000498",
                           "9007199254740993 != 9007199254740992",
                           "10^18 + 1 > 1e18",
                           "rows in [1, 2..4] and cols not in 1..4",
                           "outcome == second AND Outcome != 'First'",
                           "outcome in (draw, second)",
                           "status != over-budget",
                           "outcome == if(rows > 3, first, second)",
                           "if(rows > 3, first, second) == outcome",
                           "second == outcome",
                           "(outcome == first) == (rows == 4)",
                           "shape == 3x5 and shape != \"5x3\"",
                           "seconds * 2 < 0.6",
                           "outcome != unknown",
                           "not known(game-length)",
                           "rows == 3 or game_length > 1",
                           "rows == 3 or 1 / 0 == 1"}) {
    EXPECT_EQ(truth_of(text).value, true) << text;
    EXPECT_EQ(truth_of("not (" + std::string(text) + ")").value, false) << text;
  }
}

TEST(Condition, DecimalsAreExact) {
  for (const char* text :
       {"(2^53 + 1) * 0.5 != (2^53 + 1) / 2", "(2^53 + 1) * 0.5 == 2^52 + 0.5", "rows * 0.1 == 0.3",
        "0.1 + 0.2 == 0.3", "rows / 2.0 == 1.5", "rows * 1.0 / 2 == 1.5", "rows // 2.0 == 1",
        "1 / 0.3 * 0.3 == 1", "rows / -0.5 == -6", "abs(0.5 - rows) == 2.5",
        "if(rows > 1, 0.1, 0.2) * 10 == 1", "seconds == 25e-2",
        "10^18 * 1.618033988749894848 == 1618033988749894848", "min(rows, 3.5, cols) == 3",
        "2^62 * 0.333333333333333333 < 2^62 * 0.333333333333333334"}) {
    EXPECT_EQ(truth_of(text).value, true) << text;
  }
  EXPECT_EQ(truth_of("2^62 * 0.5 * 2^62 * 2^62 > 0").value, std::nullopt);
}

TEST(Condition, OrdersFractionsTooLargeToMultiplyOut) {
  std::mt19937_64 random(1992);
  const auto small = [&] { return static_cast<int>(random() % 41) - 20; };
  for (int round = 0; round < 5000; ++round) {
    const int left = small();
    const int right = small();
    const int below_left = std::abs(small()) + 1;
    const int below_right = std::abs(small()) + 1;
    const Int128 scale = static_cast<Int128>(random() | 1U) << 40U;
    const expressions::Fraction one{left * scale, below_left * scale};
    const expressions::Fraction other{right * scale, below_right * scale};
    ASSERT_EQ(one <=> other, left * below_right <=> right * below_left);
  }
}

TEST(Condition, ReadsWhatHasOneReading) {
  for (const char* text :
       {"rows in [2^2-1]", "rows in [cols-2]", "rows in [8-cols]", "rows in [(4-1)]", "rows in [3,500]",
        "rows in [1,2,3,100]", "rows in [0...5]", "rows in [1..9,200..206, 300]", "rows not in [cols..4]",
        "rows not in [4..rows]", "rows in [3..3]", "if(rows > 1, 100,200) == 100", "seconds < 1.500",
        "rows * 1.500 == 4.5", "rows > 0.125"}) {
    EXPECT_EQ(truth_of(text).value, true) << text;
  }
}

TEST(Condition, NeverGuesses) {
  for (const char* text : {"game_length > 1", "not game_length > 1", "rows == 3 and game_length * 0 == 0"}) {
    EXPECT_EQ(truth_of(text).value, std::nullopt) << text;
  }
  for (const char* text :
       {"2^62 + 2^62 < 0", "2^63 > 0", "abs(-2^62 * 2) > 0", "-2^62 * 2 / -1 > 0", "gcd(-2^62 * 2, 0) > 0"}) {
    EXPECT_THAT(std::string(truth_of(text).fault), HasSubstr("64 bits")) << text;
  }
  EXPECT_THAT(std::string(truth_of("rows % 0 == 0").fault), HasSubstr("zero"));
}

TEST(Condition, ExplainsMistakes) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"outcom == second", "unknown column `outcom`: did you mean `outcome`?"},
      {"outcome == secnd", "did you mean `second`?"},
      {"status == over-budgte", "did you mean `over-budget`?"},
      {"outcome == if(rows > 3, frist, second)", "did you mean `first`?"},
      {"shape == shpe", "did you mean `shape`?"},
      {"gdc(rows, cols) == 1", "did you mean `gcd`?"},
      {"abs(rows, cols) == 1", "takes 1 argument"},
      {"rows % 2", "expected a condition"},
      {"rows == 3 or 5", "expected a condition"},
      {"outcome + 1 > 0", "takes numbers"},
      {"outcome < draw", "only `==` and `!=`"},
      {"outcome == rows", "cannot compare"},
      {"seconds % 2 == 0", "whole numbers"},
      {"seconds // 2 == 0", "whole numbers"},
      {"rows in [1, 22..20]", "did you mean `20..22`?"},
      {"rows in 2^3..2", "did you mean `2..2^3`?"},
      {"rows in [20-22]", "`20..22`, and a difference as in `[(20-22)]`"},
      {"rows in 3 - 1", "a range or a difference"},
      {"rows in [2-10^6]", "`2..10^6`"},
      {"rows in [1-cols]", "`1..cols`"},
      {"rows in [1..1,000]", "write `1..1000` or `1..1, 000`"},
      {"rows in [1..2,500]", "write `1..2500` or `1..2, 500`"},
      {"min(rows, 1,500) > 2", "write `rows, 1500` or `rows, 1, 500`"},
      {"rows < 1.500", "write `1500` or `1.5000`"},
      {"rows < 0.1234567890123456789", "at most 18 digits"},
      {"(rows > 1", "expected `)`"},
      {"rows > 1 cols > 1", "expected an operator"},
      {"rows > and", "expected a column"},
      {"shape == '3x5", "unclosed quote"},
      {"rows < 9223372036854775808", "64 bits"},
      {std::string(100, '('), "nested too deeply"},
      {std::string(100'000, '-'), "too long"}};
  for (const auto& bad : cases)
    EXPECT_THAT(refusal_of([&] { return truth_of(bad.first); }), HasSubstr(bad.second));
}

struct Sum {
  std::string text;
  std::optional<std::int64_t> value;  // Empty once a step does not fit in 64 bits.
};

Sum random_sum(std::mt19937_64& random, int depth) {
  if (depth == 0) {
    const auto number =
        static_cast<std::int64_t>(random() >> 1U >> (random() % 64)) * (random() % 2 == 0 ? 1 : -1);
    return {"(" + std::to_string(number) + ")", number};
  }
  const Sum left = random_sum(random, depth - 1);
  const Sum right = random_sum(random, static_cast<int>(random() % static_cast<unsigned>(depth)));
  const char sign = "+-*/%"[random() % 5];
  Sum sum{"(" + left.text + sign + right.text + ")"};
  if (!left.value || !right.value || (*right.value == 0 && (sign == '/' || sign == '%'))) return sum;
  const auto one = static_cast<Int128>(*left.value);
  const auto other = static_cast<Int128>(*right.value);
  const Int128 rest = other == 0 ? 0 : (one % other + other) % other;
  const Int128 wide = sign == '+'   ? one + other
                      : sign == '-' ? one - other
                      : sign == '*' ? one * other
                      : sign == '%' ? rest
                                    : (one - rest) / other;
  if (wide == static_cast<std::int64_t>(wide)) sum.value = static_cast<std::int64_t>(wide);
  return sum;
}

TEST(Condition, AgreesWithWiderArithmetic) {
  std::mt19937_64 random(1992);
  for (int round = 0; round < trials(5000); ++round) {
    const Sum sum = random_sum(random, 3);
    const Truth truth = truth_of(sum.text + " == " + std::to_string(sum.value.value_or(0)));
    ASSERT_EQ(truth.value, sum.value ? std::optional(true) : std::nullopt) << sum.text;
  }
}

TEST(Condition, RandomTextIsEvaluatedOrRefused) {
  std::mt19937 random(1992);
  const std::vector<std::string> pieces{"rows",
                                        "outcome",
                                        "shape",
                                        "seconds",
                                        "game_length",
                                        "first",
                                        "unknown",
                                        "true",
                                        "0",
                                        "-",
                                        "2",
                                        "0.5",
                                        "9223372036854775807",
                                        "1e",
                                        "'a'",
                                        "\"",
                                        "+",
                                        "*",
                                        "/",
                                        "%",
                                        "^",
                                        "==",
                                        "<",
                                        "!",
                                        " and ",
                                        " or ",
                                        " not ",
                                        " in ",
                                        "(",
                                        ")",
                                        "[",
                                        "]",
                                        ",",
                                        "..",
                                        "if",
                                        "abs",
                                        "min",
                                        "gcd",
                                        "isqrt",
                                        "known",
                                        " ",
                                        "\xe2\x89",
                                        std::string(1, '\0')};
  const std::vector<std::vector<std::string>> seeds{
      {"if", "(", "rows", "<", "2", ",", "first", ",", "draw", ")", "==", "outcome"},
      {"abs", "(", "rows", "-", "2", ")", "%", "2", " in ", "[", "0", "..", "2", "]", " or ", "known", "(",
       "shape", ")"},
      {"min", "(", "seconds", ",", "2", "^", "rows", ")", "<", "if", "(", "true", ",", "2", ",", "rows",
       ")"}};
  std::size_t evaluated = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::vector<std::string> words = seeds[random() % seeds.size()];
    for (std::size_t edits = 1 + random() % 3; edits > 0; --edits)
      words[random() % words.size()] = pieces[random() % pieces.size()];
    std::string text;
    for (const std::string& word : words) text += word;
    ASSERT_NO_THROW(evaluated += refusal_of([&] { return truth_of(text); }) == "accepted" ? 1 : 0) << text;
  }
  EXPECT_GT(evaluated, 500);
}

}  // namespace
}  // namespace gamesweep::jobs
