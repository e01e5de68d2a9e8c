#include "solver/verify/logic.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numeric>

#include "tests/support/random_games.hpp"
#include "tests/support/reference_zigzag.hpp"
#include "tests/verify/support.hpp"

// The writers use the rules of inference only in the ways that they need. This test applies them at random,
// as a forger might, and puts every fact that comes out to plain minimax.
namespace gamesweep::zigzag::certificate {
namespace {

using SmallFact = verify::Fact<64>;
using verify::Step;

class Forger {
 public:
  Forger(RandomGames& games, const Rules& rules, const verify::Game& game)
      : games_(games), rules_(rules), game_(game), logic_(game, 0) {}

  // The fact after one more step, unless the checker refuses it.
  std::optional<SmallFact> derive(Step step) {
    SmallFact fact = any_fact();
    try {
      apply(step, fact);
    } catch (const verify::Rejected&) {
      return std::nullopt;
    }
    verify::Logic<64>::tidy(fact);
    if (is_usable(fact)) facts_.push_back(fact);
    return fact;
  }

  // A position that meets the fact's premises, its cells in any order with the head last.
  std::optional<Position> position_for(const SmallFact& fact) {
    if (fact.heads.empty() || !is_usable(fact)) return std::nullopt;
    const verify::Cell head = pick(fact.heads);
    std::bitset<64> open = fact.zone;
    for (const Cell goal : rules_.goals) open.set(index(goal));
    std::bitset<64> visited = fact.wall | (fact.fence & ~traps());
    for (verify::Cell cell = 0; cell < game_.size(); ++cell) {
      if (!open[cell] && games_.between(0, 5) == 0) visited.set(cell);
    }
    if ((visited & open).reset(head).any()) return std::nullopt;
    std::bitset<64> sure = traps() & ~visited & ~fact.zone;
    for (const verify::Cell each : fact.heads) sure.reset(each);
    Position position;
    for (verify::Cell cell = 0; cell < game_.size(); ++cell) {
      const auto is_sure = [&](verify::Cell next) { return sure[next]; };
      if (fact.finishes[cell] && std::ranges::none_of(game_.neighbours(cell), is_sure)) return std::nullopt;
      if (visited[cell] && cell != head) position.path.push_back(cell_at(cell));
    }
    // The hero is A. Naming the head twice passes the turn.
    do {
      position.path.push_back(cell_at(head));
    } while ((position.to_move() == Side::b) != fact.by_hero);
    return position;
  }

 private:
  void apply(Step step, SmallFact& fact) {
    const verify::Cell cell = near(fact);
    if (step == Step::halt || step == Step::pairs) fact = {};
    if (step == Step::halt) logic_.halt(fact, cell);
    if (step == Step::join) logic_.join(fact, any_fact());
    if (step == Step::move) logic_.move(fact, cell);
    if (step == Step::reply) logic_.reply(fact, cell);
    if (step == Step::shield) logic_.shield(fact, any_fact());
    if (step == Step::dead_end) logic_.dead_end(fact, cell, beside(cell));
    if (step == Step::detour) logic_.detour(fact, cell, beside(cell));
    if (step == Step::mirror) logic_.mirror(fact, any_images());
    const verify::Cell second = beside(cell);
    const verify::Cell third = beside(second);
    if (step == Step::seal) logic_.seal(fact, {cell, third}, {second});
    if (step == Step::pairs)
      logic_.pairs(fact, {cell, pick({second, third})}, {second, pick({cell, beside(third)})});
    if (step == Step::wait) logic_.wait(fact, {pick({cell, third})}, {second});
  }

  // A reflection that may move the goals, an exchange of two cells, or one cell put on another. Never the
  // identity.
  verify::Cells any_images() {
    verify::Cells images(game_.size());
    std::iota(images.begin(), images.end(), 0);
    const std::vector<Symmetry> mirrors =
        mirrors_of({rules_.board, {rules_.goals[0], rules_.goals[0]}}, {{rules_.goals[0]}});
    if (!mirrors.empty() && games_.between(0, 1) == 0) {
      const Symmetry& mirror = mirrors[games_.between(0, static_cast<int>(mirrors.size()) - 1)];
      for (verify::Cell& cell : images) cell = index(mirror.image(cell_at(cell)));
      return images;
    }
    const std::vector<Cell> two = games_.cells(game_.size(), 2);
    images[index(two[0])] = index(two[1]);
    if (games_.between(0, 3) != 0) images[index(two[1])] = index(two[0]);
    return images;
  }

  [[nodiscard]] std::bitset<64> traps() const {
    std::bitset<64> cells;
    for (const Cell door : rules_.board.neighbours(rules_.goals[0])) cells.set(index(door));
    return cells.set(index(rules_.goals[0])).reset(index(rules_.goals[1]));
  }

  [[nodiscard]] bool is_usable(const SmallFact& fact) const {
    return std::ranges::none_of(rules_.goals, [&](Cell goal) {
      return fact.zone[index(goal)] || fact.wall[index(goal)] ||
             std::ranges::count(fact.heads, index(goal)) != 0;
    });
  }

  verify::Cell pick(const verify::Cells& cells) {
    return cells[games_.between(0, static_cast<int>(cells.size()) - 1)];
  }
  verify::Cell anywhere() { return games_.between(0, static_cast<int>(game_.size()) - 1); }
  verify::Cell beside(verify::Cell cell) {
    return game_.neighbours(cell).empty() || games_.between(0, 9) == 0 ? anywhere()
                                                                       : pick(game_.neighbours(cell));
  }
  verify::Cell near(const SmallFact& fact) {
    return fact.heads.empty() ? anywhere() : beside(pick(fact.heads));
  }
  SmallFact any_fact() {
    return games_.between(0, 7) == 0 ? SmallFact{}
                                     : facts_[games_.between(0, static_cast<int>(facts_.size()) - 1)];
  }

  RandomGames& games_;
  const Rules& rules_;
  const verify::Game& game_;
  verify::Logic<64> logic_;
  std::vector<SmallFact> facts_{1};
};

void try_random_steps(unsigned seed, std::map<Step, int>& tested) {
  RandomGames games(seed);
  const Rules rules = games.rules(16, all_stuck_rules[seed % 4]);
  const Outcome aim = seed % 8 == 0 ? Outcome::draw : Outcome::first;
  Cell start{};
  while (std::ranges::count(rules.goals, start) != 0) start = cell_at(index(start) + 1);
  MemoryPool memory(test_memory);
  Budget budget;
  const std::string bytes =
      encoded(ProofLog(rules.board.size(), {}, memory, budget), graph_claim(rules, {{start}}, aim));
  verify::Reader reader(std::string_view(bytes).substr(verify::magic.size() + 1));
  std::size_t bytes_left = test_memory;
  const verify::Game game(reader, bytes_left);

  Forger forger(games, rules, game);
  for (int round = 0; round < 440; ++round) {
    const auto step = static_cast<Step>(games.between(1, static_cast<int>(Step::wait)));
    if (step == Step::keep || step == Step::recall) continue;
    const std::optional<SmallFact> fact = forger.derive(step);
    const std::optional<Position> position = fact ? forger.position_for(*fact) : std::nullopt;
    if (!position) continue;
    ReferenceSolver reference(rules);
    ++tested[step];
    ASSERT_TRUE(aim == Outcome::draw ? !reference.can_win(Side::b, *position)
                                     : reference.can_win(Side::a, *position))
        << "seed " << seed << ", round " << round << ", step " << static_cast<int>(step);
  }
}

TEST(Logic, RandomStepsProveOnlyWhatMinimaxConfirms) {
  std::map<Step, int> tested;
  for (unsigned seed = 0; seed < 800 && !HasFailure(); ++seed) try_random_steps(seed, tested);
  EXPECT_EQ(tested.size(), 11U);
  for (const auto& [step, count] : tested) EXPECT_GT(count, 50) << "step " << static_cast<int>(step);
}

}  // namespace
}  // namespace gamesweep::zigzag::certificate
