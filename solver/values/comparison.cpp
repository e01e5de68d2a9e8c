#include <algorithm>
#include <cassert>

#include "solver/values/canonical_forms.hpp"

namespace gamesweep::values {
namespace {

// Every number that is at most the one must be at most the other, and the other way round.
bool may_be_at_most(const Form& game, const Form& bound) {
  return game.lower <= bound.lower && game.upper <= bound.upper;
}

}  // namespace

// How many of the player's options, from the first, show whether they like any as well as `rival`.
std::uint64_t CanonicalForms::contenders(ShortGame game, Player player, ShortGame rival) const {
  const Form& form = (*this)[game];
  const std::uint64_t count = option_count(game, player);
  if (!form.is_simple() || count <= 2) return count;
  // It is a nimber, and all its options but the first have its own bounds.
  const Form& against = (*this)[rival];
  if (!(player == Player::left ? may_be_at_most(against, form) : may_be_at_most(form, against))) return 1;
  // Nimbers that occur nowhere in a game are remote from it, and all compare with it alike (Winning Ways,
  // chapter 8). So one of them stands for the rest.
  return std::min(count, (number(against.nimber) | 1U) + 2);
}

// This settles every comparison with a number.
std::optional<bool> CanonicalForms::known_at_most(Pair games) const {
  const Form& game = (*this)[games.first];
  const Form& bound = (*this)[games.second];
  if (!may_be_at_most(game, bound)) return false;
  if (games.first == games.second || game.upper <= bound.lower) return true;
  if (game.is_simple() && bound.is_simple())
    return bound.ups - game.ups >= ((bound.nimber ^ game.nimber) == Nimber{1} ? 2 : 1);
  const bool has_draft = std::max(games.first, games.second) >= first_draft;
  const std::optional<std::uint32_t> known = (has_draft ? draft_order_ : order_).find(games.key());
  return known ? std::optional(*known != 0) : std::nullopt;
}

void CanonicalForms::remember(Pair games, bool is_at_most) {
  Memo& memo = std::max(games.first, games.second) >= first_draft ? draft_order_ : order_;
  limit(memo);
  memo.set(games.key(), is_at_most ? 1 : 0);
}

// G is at most H unless Left has an option in G that is at least H, or Right has one in H that is at most G.
bool CanonicalForms::at_most(ShortGame game, ShortGame bound, Pace& pace) {
  pace.step(4);
  std::optional<bool> answer = known_at_most({game, bound});
  if (answer) return *answer;
  const auto open = [&](Pair games) {
    comparisons_.push_back({games, Player::left, 0, contenders(games.first, Player::left, games.second)});
  };
  comparisons_.resize(0);
  open({game, bound});
  // `answer` is about the last option of the innermost comparison.
  while (!comparisons_.empty()) {
    pace.step(16);
    Comparison& top = comparisons_.back();
    const auto [low, high] = top.games;
    const bool is_refuted = answer.value_or(false);
    if (!is_refuted && top.next < top.count) {
      const Pair inner = top.mover == Player::left ? Pair{high, option(low, Player::left, top.next++)}
                                                   : Pair{option(high, Player::right, top.next++), low};
      answer = known_at_most(inner);
      if (!answer) open(inner);
    } else if (!is_refuted && top.mover == Player::left) {
      top = {top.games, Player::right, 0, contenders(high, Player::right, low)};
    } else {
      answer = !is_refuted;
      remember(top.games, *answer);
      comparisons_.pop_back();
    }
  }
  return *answer;
}

}  // namespace gamesweep::values
