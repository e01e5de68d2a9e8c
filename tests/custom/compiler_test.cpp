// Compiled expressions against the evaluator of `where`, faults included.
#include "jobs/games/custom/compiler.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>

#include "jobs/claims/condition.hpp"
#include "tests/custom/support.hpp"

namespace gamesweep::jobs {
namespace {

class ExpressionMaker {
 public:
  std::string number(int depth) {
    if (depth == 0) return pick({"x", "k", "k", "j", "0", "1", "2", "3", "7", "3037000500", "(2^62 + 99)"});
    const std::string left = number(draw(random_, 0, depth - 1));
    const std::string right = number(draw(random_, 0, depth - 1));
    switch (draw(random_, 0, 5)) {
      case 0:
        return fmt::format("{}({})", pick({"abs", "isqrt", "-"}), left);
      case 1:
        return fmt::format("{}({}, {}, {})", pick({"min", "max", "gcd", "xor"}), left, right, number(0));
      case 2:
        return fmt::format("if({}, {}, {})", truth(depth - 1), left, right);
      default:
        return fmt::format("({} {} {})", left, pick({"+", "+", "-", "-", "*", "*", "/", "%", "^"}), right);
    }
  }

  std::string truth(int depth) {
    const std::string sign = pick({"==", "!=", "<", "<=", ">", ">="});
    switch (depth == 0 ? 0 : draw(random_, 0, 5)) {
      case 1:
        return fmt::format("({} {} {})", truth(depth - 1), pick({"and", "or"}), truth(depth - 1));
      case 2:
        return fmt::format("(not {})", truth(depth - 1));
      case 3:
        return fmt::format("({} in [1, {}..{}])", number(depth - 1), number(0), pick({"x", "k", "j"}));
      case 4:
        return fmt::format("({} {} {}({} {} {}))", number(1), sign, pick({"abs", "-", "max(k, 0.5) + "}),
                           pick({"1.5", "0.25"}), pick({"+", "-", "*", "/"}), number(depth - 1));
      default:
        return fmt::format("({} {} {})", number(depth), sign, number(depth));
    }
  }

 private:
  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[random_() % words.size()];
  }

  std::mt19937 random_{15};
};

TEST(Compiler, AgreesWithWhere) {
  constexpr std::size_t count = 9;
  const std::array<custom::Number, count> listed{4, -3, 0, 0, 63, 1, -1, 1'000'000'007, 2};
  const std::array<custom::Series, 3> variables{{{5}, {-6, 2}, {.list = listed.data()}}};
  const ExpressionCompiler compiler({"x", "k", "j"});
  ExpressionMaker maker;
  custom::Evaluator evaluator;
  std::array<custom::Number, count> room{};
  std::array<int, 3> seen{};  // False, true, a fault.
  for (int round = 0; round < 1500; ++round) {
    const std::string text = maker.truth(3);
    const Condition condition(text, {{"x"}, {"k"}, {"j"}});
    const custom::Series result =
        evaluator.run(compiler.condition(Setting::make_scalar(text)), variables, count, room.data());
    for (std::size_t move = 0; move < count; ++move) {
      const std::optional<bool> expected =
          condition.test({variables[0][move], variables[1][move], variables[2][move]}).value;
      const int found = custom::is_fault(result[move]) ? 2 : static_cast<int>(result[move]);
      ASSERT_EQ(found, expected ? int{*expected} : 2) << text << " at place " << move;
      ++seen.at(found);
    }
  }
  for (const int times : seen) EXPECT_GT(times, 500);
}

TEST(Compiler, KeepsAProgressionUnwritten) {
  std::array<custom::Number, 100> room{};
  const std::array<custom::Series, 2> variables{{{500}, {1, 1}}};
  const custom::Program program =
      ExpressionCompiler({"x", "k"}).number(Setting::make_scalar("x - 3 * (k + 1)"));
  const custom::Series result = custom::Evaluator().run(program, variables, room.size(), room.data());
  EXPECT_EQ(result.list, nullptr);
  EXPECT_EQ(result.first, 494);
  EXPECT_EQ(result.step, -3);
}

TEST(Compiler, CallsAnUnknownNameAVariable) {
  try {
    static_cast<void>(ExpressionCompiler({"heap"}).number(Setting::make_scalar("haep + 1")));
    FAIL();
  } catch (const ConfigError& error) {
    EXPECT_TRUE(std::string_view(error.what()).ends_with("unknown variable `haep`: did you mean `heap`?"))
        << error.what();
  }
}

// Results files hold it, so their jobs are known by it.
TEST(Fingerprint, StaysTheSame) {
  EXPECT_EQ(define("{n: 5}",
                   "{for: {k: 1..isqrt(n)}, if: 'not k == 2 and (-k < 0 or abs(-5 * k) >= 1)', "
                   "to: {n: 'if(k > 1, n % k, min(n - 1, xor(n, k) / 2 + gcd(n, k) ^ 2))'}}")
                .fingerprint(),
            "00976bfd29cc8b626b9026b103e17f24");
}

TEST(Fingerprint, FollowsTheRuleAndNotItsSpelling) {
  const auto of = [](const std::string& moves) { return define("{n: 5}", moves).fingerprint(); };
  const std::string plain = of("{for: {k: 1..4}, to: {n: n - k}}");
  EXPECT_EQ(of("[{to: {n: (n-take)}, for: {take: {from: 1, to: 2^2}}}]"), plain);
  EXPECT_EQ(define("{n: 0..9}", "{for: {k: 1..4}, to: {n: n - k}}", true).fingerprint(), plain);
  for (const char* other :
       {"{for: {k: 1..5}, to: {n: n - k}}", "{for: {k: [1, 4]}, to: {n: n - k}}",
        "{for: {k: 1..4 step 2}, to: {n: n - k}}", "{for: {k: 1..4}, if: k != 2, to: {n: n - k}}",
        "{by: left, for: {k: 1..4}, to: {n: n - k}}", "{for: {k: 1..4}, to: [{n: n - k}, {n: 0}]}"}) {
    EXPECT_NE(of(other), plain) << other;
  }
}

}  // namespace
}  // namespace gamesweep::jobs
