#include "solver/zigzag/analysis.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "solver/zigzag/solver.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference_zigzag.hpp"

// Each analysis is compared with a walk over the whole game tree.
namespace gamesweep::zigzag {
namespace {

int plain_length(ReferenceSolver& reference, const Position& position) {
  const Outcome outcome = reference.outcome(position);
  std::vector<int> lengths;
  for (const Cell move : reference.legal_moves(position)) {
    if (reference.outcome_of_move(position, move) != outcome) continue;
    lengths.push_back(1 + plain_length(reference, after(position, move)));
  }
  if (lengths.empty()) return 0;
  return outcome == Outcome::first ? std::ranges::min(lengths) : std::ranges::max(lengths);
}

bool plain_forced_win(const PartyRules& rules, const Position& position, std::size_t player) {
  const auto goal = std::ranges::find(rules.goals, position.token());
  if (goal != rules.goals.end()) return *goal == rules.goals[player];
  const std::size_t players = rules.goals.size();
  const std::size_t mover = (position.path.size() - 1) % players;
  const std::vector<Cell> moves = legal_moves(rules.board, rules.goals, rules.stuck, position.path);
  if (moves.empty()) {
    return (rules.stuck == Stuck::wins && mover == player) ||
           (rules.stuck == Stuck::loses && mover == (player + 1) % players);
  }
  const auto wins = [&](Cell move) { return plain_forced_win(rules, after(position, move), player); };
  return mover == player ? std::ranges::any_of(moves, wins) : std::ranges::all_of(moves, wins);
}

// Plays a strategy that has only the traits `goal`, `avoid_goal`, `left` and `down`.
class PlainTrial {
 public:
  PlainTrial(const Rules& rules, Strategy strategy) : rules_(rules), strategy_(std::move(strategy)) {}

  [[nodiscard]] std::vector<Cell> moves(const Position& position) const {
    std::vector<Cell> left = legal_moves(rules_, position);
    if (position.to_move() != strategy_.player) return left;
    for (const std::vector<Trait>& traits : strategy_.preferences) {
      std::vector<Cell> liked = left;
      std::erase_if(liked, [&](Cell move) {
        return std::ranges::none_of(traits, [&](Trait trait) { return has(trait, position.token(), move); });
      });
      if (!liked.empty()) left = liked;
    }
    return left;
  }

  // The worst score (-1, 0 or 1) for the strategy, and the fewest moves that lead to it.
  [[nodiscard]] std::pair<int, std::size_t> worst(const Position& position) const {
    if (const std::optional<Outcome> outcome = final_outcome(rules_, position)) {
      return {score(position.to_move() == strategy_.player ? *outcome : before_move(*outcome)), 0};
    }
    std::pair<int, std::size_t> least{2, 0};
    for (const Cell move : moves(position)) least = std::min(least, worst(after(position, move)));
    return {least.first, least.second + 1};
  }

  static int score(Outcome outcome) {
    return outcome == Outcome::draw ? 0 : outcome == Outcome::first ? 1 : -1;
  }

 private:
  [[nodiscard]] bool has(Trait trait, Cell from, Cell to) const {
    if (trait == Trait::goal) return to == rules_.goal(strategy_.player);
    if (trait == Trait::avoid_goal) return to != rules_.goal(other(strategy_.player));
    const Coordinates start = coordinates(rules_.board.shape, from);
    const Coordinates end = coordinates(rules_.board.shape, to);
    return trait == Trait::left ? end[1] < start[1] : end[0] > start[0];
  }

  const Rules& rules_;
  Strategy strategy_;
};

class Analysis : public testing::Test {
 protected:
  std::unique_ptr<Referee> referee_for(const Rules& rules, std::optional<Strategy> strategy = {}) {
    return make_referee({rules.board, {rules.goals[0], rules.goals[1]}, rules.stuck, std::move(strategy)},
                        memory);
  }

  MemoryPool memory{std::size_t{64} << 20U};
  Budget budget;
};

TEST_F(Analysis, QuickestWinsHaveTheLengthOfBestPlayAtEveryMove) {
  for (unsigned seed = 0; seed < 120 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    const Rules rules = seed % 5 == 0 ? random.with_goals(random.bipartite_lattice(26))
                                      : random.rules(16, all_stuck_rules[seed % 4]);
    const auto referee = referee_for(rules);
    const auto guide = make_prover(rules, memory);
    ReferenceSolver reference(rules);
    for (Position position : random.positions(rules)) {
      if (reference.outcome(position) == Outcome::draw) continue;
      const Side winner = reference.can_win(Side::a, position) ? Side::a : Side::b;
      const std::vector<Cell> line =
          (seed % 12 < 4 ? quickest_win(*referee, winner, position, budget)
                         : quickest_win(*referee, *guide, winner, position, budget))
              .value();
      auto left = std::ssize(line);
      ASSERT_EQ(plain_length(reference, position), left);
      for (const Cell move : line) {
        ASSERT_EQ(std::ranges::count(reference.legal_moves(position), move), 1);
        position.path.push_back(move);
        ASSERT_TRUE(reference.can_win(winner, position));
        ASSERT_EQ(plain_length(reference, position), --left);
      }
    }
  }
}

TEST_F(Analysis, AtMostOneOfSeveralPlayersForcesAWin) {
  std::size_t winners = 0;
  for (unsigned seed = 0; seed < 240 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    PartyRules rules{.board = random.board(20), .stuck = all_stuck_rules[seed % 4]};
    rules.goals = random.cells(rules.board.size(), random.between(3, 4));
    const auto referee = make_referee(rules, memory);
    for (const Position& position : random.positions(rules.board, rules.goals, rules.stuck)) {
      const PartyResult result = find_winner(*referee, position, budget);
      ASSERT_TRUE(result.finished);
      for (std::size_t player = 0; player < rules.goals.size(); ++player) {
        ASSERT_EQ(result.winner == static_cast<Player>(player), plain_forced_win(rules, position, player));
      }
      if (!result.move) continue;
      ++winners;
      ASSERT_TRUE(
          plain_forced_win(rules, after(position, *result.move), static_cast<std::size_t>(*result.winner)));
    }
  }
  EXPECT_GT(winners, 100U);
}

TEST_F(Analysis, AStrategyMeetsItsWorstResultByTheShortestGame) {
  constexpr std::array traits{Trait::goal, Trait::avoid_goal, Trait::left, Trait::down};
  for (unsigned seed = 0; seed < 160 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    const Rules rules = diagonal_rules({random.between(2, 3), random.between(2, 5)},
                                       static_cast<Grid>(random.between(0, 4)), all_stuck_rules[seed % 4]);
    Strategy strategy{static_cast<Side>(random.between(0, 1))};
    for (int count = random.between(1, 3); count > 0; --count) {
      strategy.preferences.push_back({traits[random.between(0, 3)], traits[random.between(0, 3)]});
    }
    const auto referee = referee_for(rules, strategy);
    const PlainTrial plain(rules, strategy);
    for (Position position : random.positions(rules)) {
      const auto [score, length] = plain.worst(position);
      const StrategyTrial trial = try_strategy(*referee, position, budget).value();
      ASSERT_EQ(PlainTrial::score(trial.worst), score);
      if (score == 1) continue;
      ASSERT_EQ(trial.refutation.size(), length);
      for (const Cell move : trial.refutation) {
        ASSERT_EQ(std::ranges::count(plain.moves(position), move), 1);
        position.path.push_back(move);
      }
      ASSERT_EQ(plain.worst(position), std::pair(score, std::size_t{0}));
    }
  }
}

TEST(Strategy, EachTraitPicksItsMoves) {
  const Rules rules = diagonal_rules({3, 4});
  const auto favourites = [&](Trait trait, std::size_t from) {
    std::vector<std::size_t> numbers;
    const auto ranking = ranked_moves({Side::b, {{trait}}}, rules);
    for (const Cell cell : ranking[from].front()) numbers.push_back(index(cell));
    return numbers;
  };
  using Numbers = std::vector<std::size_t>;
  EXPECT_EQ(favourites(Trait::safe, 5), (Numbers{6, 9}));
  EXPECT_EQ(favourites(Trait::nearer, 6), (Numbers{7, 10}));
  EXPECT_EQ(favourites(Trait::right, 5), (Numbers{6}));
  EXPECT_EQ(favourites(Trait::up, 5), (Numbers{1}));
  EXPECT_EQ(favourites(Trait::edge, 5), (Numbers{1, 4, 9}));
  EXPECT_EQ(favourites(Trait::hold_edge, 5), (Numbers{6}));
  EXPECT_EQ(favourites(Trait::hold_edge, 2), (Numbers{1, 3}));
}

}  // namespace
}  // namespace gamesweep::zigzag
