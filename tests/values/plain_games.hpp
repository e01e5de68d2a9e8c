#pragma once

#include <array>
#include <map>
#include <random>
#include <vector>

#include "solver/values/notation.hpp"

namespace gamesweep::values {

// Games as they are defined, and never simplified: each is the place of its two lists of options.
class PlainGames {
 public:
  using Lists = std::array<std::vector<int>, 2>;

  int with_options(const Lists& lists) {
    const auto [entry, is_new] = places_.emplace(lists, games_.size());
    if (is_new) games_.push_back(lists);
    return entry->second;
  }
  [[nodiscard]] Lists options(int game) const { return games_[game]; }

  int nimber(int size) {
    std::vector<int> smaller;
    smaller.reserve(size);
    for (int heap = 0; heap < size; ++heap) smaller.push_back(with_options({smaller, smaller}));
    return with_options({smaller, smaller});
  }

  int negative(int game) {
    if (const auto known = negatives_.find(game); known != negatives_.end()) return known->second;
    const Lists own = options(game);
    Lists lists;
    for (const int side : {0, 1}) {
      for (const int option : own[side]) lists[1 - side].push_back(negative(option));
    }
    return negatives_[game] = with_options(lists);
  }

  int sum(int first, int second) {
    if (const auto known = sums_.find({first, second}); known != sums_.end()) return known->second;
    const Lists one = options(first);
    const Lists another = options(second);
    Lists lists;
    for (const int side : {0, 1}) {
      for (const int option : one[side]) lists[side].push_back(sum(option, second));
      for (const int option : another[side]) lists[side].push_back(sum(first, option));
    }
    return sums_[{first, second}] = with_options(lists);
  }

  bool wins_moving_first(int game, int side) {
    if (const auto known = wins_.find({game, side}); known != wins_.end()) return known->second;
    return wins_[{game, side}] = std::ranges::any_of(
               games_[game][side], [&](int option) { return !wins_moving_first(option, 1 - side); });
  }
  OutcomeClass class_of(int game) {
    return outcome_class(wins_moving_first(game, 0), wins_moving_first(game, 1));
  }

  // Half of them give both players a move or neither, so that infinitesimals are common.
  int random(std::mt19937& lot, int depth) { return random(lot, depth, lot() % 2 == 0); }

  ShortGame value_of(int game, CanonicalForms& forms, Pace& pace) {
    if (const auto known = values_.find({&forms, game}); known != values_.end()) return known->second;
    CanonicalForms::Options values;
    for (const int side : {0, 1}) {
      for (const int option : games_[game][side]) values[side].push_back(value_of(option, forms, pace));
    }
    return values_[{&forms, game}] = forms.with_options(values, pace);
  }

  int from_value(ShortGame value, CanonicalForms& forms) {
    if (const auto known = forms_.find(value); known != forms_.end()) return known->second;
    Lists lists;
    for (const Player player : both_players) {
      for (const ShortGame option : forms.options_of(value, player))
        lists[index(player)].push_back(from_value(option, forms));
    }
    return forms_[value] = with_options(lists);
  }

 private:
  int random(std::mt19937& lot, int depth, bool is_small) {
    if (depth == 0 || lot() % 6 == 0) return nimber(is_small ? static_cast<int>(lot() % 3) : 0);
    Lists lists;
    for (std::vector<int>& list : lists) {
      for (auto count = lot() % (is_small ? 2 : 3) + (is_small ? 1 : 0); count > 0; --count)
        list.push_back(random(lot, depth - 1, is_small));
    }
    return with_options(lists);
  }

  std::vector<Lists> games_;
  std::map<Lists, int> places_;
  std::map<int, int> negatives_;
  std::map<std::array<int, 2>, int> sums_;
  std::map<std::array<int, 2>, bool> wins_;
  std::map<std::pair<const CanonicalForms*, int>, ShortGame> values_;
  std::map<ShortGame, int> forms_;
};

}  // namespace gamesweep::values
