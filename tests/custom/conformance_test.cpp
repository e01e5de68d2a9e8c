// Games that are stated as rules, against a brute force from the same rules in C++.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "solver/custom/position.hpp"
#include "tests/custom/support.hpp"
#include "tests/positions/conformance.hpp"

namespace gamesweep::jobs {
namespace {

using custom::Number;
using custom::Player;
using custom::State;
using custom::Sum;
using positions::endless;
using positions::test_memory;
using values::Convention;

// A rule on (x, y) whose every move lowers 3x + y in each state that it leaves. Moves may raise y, which
// leads out of the table's box.
struct RandomMove {
  std::optional<Player> by;
  int first = 1;
  int step = 1;
  int modulus = 1;
  int shape = 0;

  [[nodiscard]] std::string text() const {
    const std::array<const char*, 7> targets{"{x: x - k}",
                                             "{y: y - k}",
                                             "{x: x - k, y: y + 2 * k - 3}",
                                             "{x: x - 1, y: k * k % 5 - 1}",
                                             "{y: 'min(y - 1, y / k)'}",
                                             "[{x: x - k, y: 0}, {x: k - 1}]",
                                             "[]"};
    return fmt::format("{{by: {}, for: {{k: {}..x + y step {}}}, {}to: {}}}",
                       !by                  ? "both"
                       : by == Player::left ? "left"
                                            : "right",
                       first, step, modulus == 1 ? "" : fmt::format("if: (k + x) % {} != 1, ", modulus),
                       targets.at(shape));
  }

  [[nodiscard]] std::vector<Sum> options(Number x, Number y) const {
    std::vector<Sum> found;
    for (Number k = first; k <= x + y; k += step) {
      if (modulus > 1 && (k + x) % modulus == 1) continue;
      const std::array<Sum, 7> targets{Sum{{x - k, y}},
                                       Sum{{x, y - k}},
                                       Sum{{x - k, y + 2 * k - 3}},
                                       Sum{{x - 1, k * k % 5 - 1}},
                                       Sum{{x, std::min(y - 1, y / k)}},
                                       Sum{{x - k, 0}, {k - 1, y}},
                                       Sum{}};
      const auto is_legal = [](const State& state) { return std::ranges::min(state) >= 0; };
      if (std::ranges::all_of(targets.at(shape), is_legal)) found.push_back(targets.at(shape));
    }
    return found;
  }
};

class RandomRules {
 public:
  RandomRules(std::mt19937& random, bool partisan, int last_shape) {
    for (int count = draw(random, 2, 4); count > 0; --count) {
      RandomMove& move = moves_.emplace_back(RandomMove{
          {}, draw(random, 1, 2), draw(random, 1, 3), draw(random, 1, 4), draw(random, 0, last_shape)});
      if (partisan && count <= 2) move.by = count == 1 ? Player::left : Player::right;
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (const RandomMove& move : moves_) text += (text.empty() ? "[" : ", ") + move.text();
    return text + "]";
  }

  [[nodiscard]] std::map<std::string, Sum> moves(const Sum& sum, Player mover) const {
    std::map<std::string, Sum> found;
    for (std::size_t part = 0; part < sum.size(); ++part) {
      for (const RandomMove& move : moves_) {
        if (move.by && move.by != mover) continue;
        for (Sum after : move.options(sum[part][0], sum[part][1])) {
          const std::string name = (sum.size() > 1 ? name_of({sum[part]}) + ">" : "") + name_of(after);
          for (std::size_t other = 0; other < sum.size(); ++other) {
            if (other != part) after.push_back(sum[other]);
          }
          std::ranges::sort(after);
          found[name] = after;
        }
      }
    }
    return found;
  }

 private:
  static std::string name_of(Sum sum) {
    std::ranges::sort(sum);
    std::vector<std::string> names;
    for (const State& state : sum) names.push_back(fmt::format("{},{}", state[0], state[1]));
    return sum.empty() ? "none" : fmt::format("{}", fmt::join(names, "+"));
  }

  std::vector<RandomMove> moves_;
};

// Returns how many starts are wins for one player, whoever moves first.
int expect_rules_conform(const RandomRules& rules, const std::string& starts, Convention convention) {
  SCOPED_TRACE(rules.text());
  const CustomDefinition definition = define(starts, rules.text());
  const auto solver = definition.make_solver(convention == Convention::misere, test_memory());
  const auto moves = [&](const Sum& sum, Player mover = Player::left) { return rules.moves(sum, mover); };
  positions::BruteForce<Sum> impartial(moves);
  if (convention == Convention::misere) impartial = impartial.in_misere_play();
  auto partisan = positions::taking_turns<Sum>(moves, convention);
  int one_sided = 0;
  // The largest start first, so that the search has to descend.
  for (std::size_t index = definition.starts(); index-- > 0;) {
    const Sum start{definition.start(index)};
    definition.solve(*solver, start[0], endless());
    const positions::PositionPtr position = position_of(solver, start);
    const int depth = start[0] == definition.corner() ? 1 : 0;
    if (definition.rules().is_partisan()) {
      expect_both_sides(partisan, *position, start, depth);
      one_sided += position->outcome() != position->passed()->outcome() ? 1 : 0;
    } else {
      impartial.expect_same(*position, start, depth);
    }
  }
  return one_sided;
}

TEST(Conformance, ImpartialRules) {
  std::mt19937 random(1);
  for (int round = 0; round < 80; ++round)
    expect_rules_conform({random, false, round % 2 == 0 ? 4 : 6}, "{x: 0..4, y: 0..3}", Convention::normal);
}

TEST(Conformance, PartisanRules) {
  std::mt19937 random(2);
  int one_sided = 0;
  for (int round = 0; round < 150; ++round)
    one_sided += expect_rules_conform({random, true, 6}, "{x: 0..5, y: 0..3}", Convention::normal);
  EXPECT_GT(one_sided, 500);
}

TEST(Conformance, MisereRulesThatDoNotSplit) {
  std::mt19937 random(3);
  for (int round = 0; round < 60; ++round)
    expect_rules_conform({random, round % 2 == 0, 4}, "{x: 0..5, y: 0..3}", Convention::misere);
}

// Berlekamp, Conway and Guy: a cake is a second-player win when its sides have the same highest bit.
TEST(CanonicalForms, Cutcake) {
  const CustomDefinition cutcake = define("{r: 1..20, c: 1..20}",
                                          "[{by: left, for: {k: 1..c - 1}, to: [{c: k}, {c: c - k}]},"
                                          " {by: right, for: {k: 1..r - 1}, to: [{r: k}, {r: r - k}]}]");
  const auto solver = cutcake.make_solver(false, test_memory());
  for (std::size_t index = 0; index < cutcake.starts(); ++index) {
    const State cake = cutcake.start(index);
    const custom::Value value = solver->solve(cake, endless());
    const auto lead =
        std::bit_width(static_cast<unsigned>(cake[1])) <=> std::bit_width(static_cast<unsigned>(cake[0]));
    EXPECT_EQ(solver->wins_moving_first(value, Player::left, endless()), std::is_gt(lead));
    EXPECT_EQ(solver->wins_moving_first(value, Player::right, endless()), std::is_lt(lead));
    EXPECT_EQ(value == 0, std::is_eq(lead));  // Equal games have one form.
  }
}

}  // namespace
}  // namespace gamesweep::jobs
