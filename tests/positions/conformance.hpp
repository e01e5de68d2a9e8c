#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/positions/position.hpp"

namespace gamesweep::positions {

inline MemoryPool& test_memory() {
  static MemoryPool memory(std::size_t{1} << 30);
  return memory;
}

inline Budget& endless() {
  static Budget budget;
  return budget;
}

// A game known by nothing but its rules: the named moves from each state.
template <typename State>
class BruteForce {
 public:
  using Moves = std::map<std::string, State>;

  explicit BruteForce(std::function<Moves(const State&)> rules) : rules_(std::move(rules)) {}

  [[nodiscard]] BruteForce in_misere_play() const {
    BruteForce other(rules_);
    other.value_at_the_end_ = 1;
    return other;
  }

  [[nodiscard]] Moves moves(const State& state) const { return rules_(state); }

  std::uint64_t grundy(const State& state) {
    if (const auto known = values_.find(state); known != values_.end()) return known->second;
    std::set<std::uint64_t> options;
    for (const auto& [name, next] : rules_(state)) options.insert(grundy(next));
    std::uint64_t value = options.empty() ? value_at_the_end_ : 0;
    while (options.contains(value)) ++value;
    return values_[state] = value;
  }

  // The position must have the state's outcome, moves and winning moves, and if it is impartial its value and
  // its moves to each value; and so must the positions up to `depth` moves on.
  void expect_same(const Position& position, const State& state, int depth = 1) {
    SCOPED_TRACE(position.text());
    const Moves options = rules_(state);
    std::map<std::optional<Nimber>, std::multiset<std::string>> expected{{std::nullopt, {}}};
    for (std::uint64_t value = 0; value <= grundy(state) + 2; ++value) expected[Nimber{value}];
    for (const auto& [name, next] : options) {
      expected[std::nullopt].insert(name);
      expected[Nimber{grundy(next)}].insert(name);
    }
    ASSERT_EQ(position.grundy(), position.mover() ? std::nullopt : std::optional(Nimber{grundy(state)}));
    ASSERT_EQ(position.outcome(), grundy(state) == 0 ? Outcome::second : Outcome::first);
    const std::multiset<std::string>& wins = expected[Nimber::zero];
    ASSERT_EQ(names_of(position.winning_moves(options.size() + 1)), wins);
    ASSERT_TRUE(wins.empty() || wins.contains(position.best_move().value().name));
    for (const auto& [value, names] : expected) {
      if (value && position.mover()) continue;
      ASSERT_EQ(names_of(position.find_moves({value, options.size() + 1})), names);
      ASSERT_EQ(position.find_moves({value, 1}).size(), std::min<std::size_t>(names.size(), 1));
    }
    if (depth == 0) return;
    expect_names_found(position, options);
    for (const Move& move : position.moves(options.size()))
      expect_same(*move.play(), options.at(move.name), depth - 1);
  }

  // Each move is found by its name; a name with one digit changed or added, only if it is a move too.
  static void expect_names_found(const Position& position, const Moves& options) {
    for (const Move& move : position.moves(options.size())) {
      ASSERT_EQ(position.find_move(move.name).value().play()->text(), move.play()->text());
      for (std::size_t place = 0; place <= move.name.size(); ++place) {
        for (const char digit : {'0', '1', '2', '7'}) {
          const std::string other = std::string(move.name).replace(place, 1, 1, digit);
          ASSERT_EQ(position.find_move(other).has_value(), options.contains(other)) << other;
        }
      }
    }
  }

  static std::multiset<std::string> names_of(const std::vector<Move>& moves) {
    std::multiset<std::string> names;
    for (const Move& move : moves) names.insert(move.name);
    return names;
  }

 private:
  std::function<Moves(const State&)> rules_;
  std::uint64_t value_at_the_end_ = 0;
  std::map<State, std::uint64_t> values_;
};

// A partisan game is an impartial one whose states say whose turn it is.
template <typename State>
using Turn = std::pair<State, Player>;

// `rules(state, mover)` gives the named moves of one player.
template <typename State, typename Rules>
BruteForce<Turn<State>> taking_turns(Rules rules, Convention convention) {
  const BruteForce<Turn<State>> brute([rules](const Turn<State>& turn) {
    std::map<std::string, Turn<State>> moves;
    for (const auto& [name, next] : rules(turn.first, turn.second)) moves[name] = {next, other(turn.second)};
    return moves;
  });
  return convention == Convention::misere ? brute.in_misere_play() : brute;
}

template <typename State>
void expect_both_sides(BruteForce<Turn<State>>& brute, const Position& left, const State& state, int depth) {
  ASSERT_EQ(left.mover(), Player::left);
  ASSERT_EQ(left.passed()->mover(), Player::right);
  brute.expect_same(left, {state, Player::left}, depth);
  brute.expect_same(*left.passed(), {state, Player::right}, depth);
}

}  // namespace gamesweep::positions
