#include "solver/custom/partisan_forms.hpp"

#include <algorithm>
#include <cassert>

namespace gamesweep::custom {
namespace {

constexpr std::array both_players{Player::left, Player::right};
constexpr std::uint64_t steps_of_lookup = 30;

std::array<Number, 2> pair_key(Number first, Number second) { return {first, second}; }

}  // namespace

PartisanForms::PartisanForms(MemoryPool& memory)
    : options_(memory),
      starts_(memory, 1),
      trie_(2, memory),
      order_(2, memory),
      sums_(2, memory),
      comparisons_(memory),
      additions_(memory) {
  form_of({});
}

std::span<const Value> PartisanForms::options_of(Value game, Player player) const {
  const std::size_t place = 2 * std::size_t{game} + index(player);
  return options_.view().subspan(starts_[place], starts_[place + 1] - starts_[place]);
}

// The lists are sorted. The form need not be canonical.
Value PartisanForms::form_of(const Lists& options) {
  Value node = 0;
  for (const Player player : both_players) {
    for (const Value option : options[index(player)]) {
      const auto key = pair_key(node, 2 * Number{option} + static_cast<Number>(player));
      node = trie_.find(key);
      if (node != unsolved) continue;
      if (!is_solved(trie_nodes_)) throw std::length_error("the game has too many different values");
      trie_.set(key, node = trie_nodes_++);
    }
  }
  const auto end = pair_key(node, -1);
  if (const Value known = trie_.find(end); known != unsolved) return known;
  // Whatever an attempt that ran out of memory left behind is dropped.
  const auto form = static_cast<Value>((starts_.size() - 1) / 2);
  starts_.resize(2 * std::size_t{form} + 1);
  options_.resize(starts_.back());
  for (const std::vector<Value>& list : options) {
    for (const Value option : list) options_.push_back(option);
    starts_.push_back(options_.size());
  }
  trie_.set(end, form);
  return form;
}

// G <= H unless some Left option of G is at least H, or some Right option of H is at most G.
bool PartisanForms::at_most(Value game, Value bound, Pace& pace) {
  const auto known = [&](Value low, Value high) {
    return low == high ? 1 : order_.find(pair_key(low, high));
  };
  comparisons_.resize(0);
  if (known(game, bound) == unsolved) comparisons_.push_back({game, bound});
  while (!comparisons_.empty()) {
    pace.step(steps_of_lookup);
    const auto [low, high, next] = comparisons_.back();
    const std::span<const Value> lefts = options_of(low, Player::left);
    const std::span<const Value> rights = options_of(high, Player::right);
    const bool holds = next == lefts.size() + rights.size();
    if (!holds) {
      const Pair objection =
          next < lefts.size() ? Pair{high, lefts[next]} : Pair{rights[next - lefts.size()], low};
      const Value upheld = known(objection.first, objection.second);
      if (upheld == unsolved) comparisons_.push_back(objection);
      if (upheld == 0) ++comparisons_.back().next;
      if (upheld != 1) continue;
    }
    order_.set(pair_key(low, high), holds ? 1 : 0);
    comparisons_.pop_back();
  }
  pace.step(steps_of_lookup);
  return known(game, bound) == 1;
}

bool PartisanForms::prefers(Player player, Value game, Value rival, Pace& pace) {
  return player == Player::left ? at_most(rival, game, pace) : at_most(game, rival, pace);
}

void PartisanForms::drop_dominated(std::vector<Value>& options, Player player, Pace& pace) {
  std::ranges::sort(options);
  options.erase(std::unique(options.begin(), options.end()), options.end());
  std::vector<Value> best;
  for (const Value option : options) {
    if (std::ranges::any_of(best, [&](Value kept) { return prefers(player, kept, option, pace); })) continue;
    std::erase_if(best, [&](Value kept) { return prefers(player, option, kept, pace); });
    best.push_back(option);
  }
  options = std::move(best);
}

// If the opponent has a reply to an option that is as good for them as the game itself, they will make it:
// the option is worth the player's options after that reply. Returns whether there was such an option.
bool PartisanForms::bypass_reversible(std::vector<Value>& options, Player player, Value game, Pace& pace) {
  bool found = false;
  std::vector<Value> result;
  for (const Value option : options) {
    const std::span<const Value> replies = options_of(option, other(player));
    const auto reply =
        std::ranges::find_if(replies, [&](Value after) { return prefers(other(player), after, game, pace); });
    const auto worth = reply == replies.end() ? std::span(&option, 1) : options_of(*reply, player);
    result.insert(result.end(), worth.begin(), worth.end());
    found = found || reply != replies.end();
  }
  options = std::move(result);
  return found;
}

Value PartisanForms::canonical(Lists options, Pace& pace) {
  for (;;) {
    for (const Player player : both_players) drop_dominated(options[index(player)], player, pace);
    const Value game = form_of(options);
    const bool left_changed = bypass_reversible(options[0], Player::left, game, pace);
    if (!bypass_reversible(options[1], Player::right, game, pace) && !left_changed) return game;
  }
}

Value PartisanForms::value_of(const Options& options, Pace& pace) {
  return canonical({{{options[0].begin(), options[0].end()}, {options[1].begin(), options[1].end()}}}, pace);
}

Value PartisanForms::known_sum(Value first, Value second) const {
  if (first == 0 || second == 0) return first + second;
  return sums_.find(pair_key(std::min(first, second), std::max(first, second)));
}

// A move in a sum is a move in either part.
Value PartisanForms::sum(Value first, Value second, Pace& pace) {
  additions_.resize(0);
  additions_.push_back({first, second});
  while (!additions_.empty()) {
    pace.step(steps_of_lookup);
    const Pair pair = additions_.back();
    if (known_sum(pair.first, pair.second) != unsolved) {
      additions_.pop_back();
      continue;
    }
    const std::size_t waiting = additions_.size();
    Lists options;
    for (const Player player : both_players) {
      for (const auto& [moved, rest] :
           {std::pair(pair.first, pair.second), std::pair(pair.second, pair.first)}) {
        for (const Value option : options_of(moved, player)) {
          options[index(player)].push_back(known_sum(option, rest));
          if (options[index(player)].back() == unsolved) additions_.push_back({option, rest});
        }
      }
    }
    if (additions_.size() > waiting) continue;
    sums_.set(pair_key(std::min(pair.first, pair.second), std::max(pair.first, pair.second)),
              canonical(std::move(options), pace));
  }
  return known_sum(first, second);
}

void PartisanForms::add(std::span<Value> sums, std::span<const Value> terms, Pace& pace) {
  assert(sums.size() == terms.size());
  for (std::size_t place = 0; place < sums.size(); ++place)
    sums[place] = sum(sums[place], terms[place], pace);
}

// Left, moving first, loses exactly the games that are at most 0.
bool PartisanForms::wins_moving_first(Value value, Player mover, Pace& pace) {
  return !prefers(mover, 0, value, pace);
}

}  // namespace gamesweep::custom
