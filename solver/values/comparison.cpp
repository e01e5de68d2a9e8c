#include <algorithm>
#include <cassert>

#include "solver/values/beside_nimbers.hpp"

namespace gamesweep::values {
namespace {

// Every number that is at most the one must be at most the other, and the other way round.
bool may_be_at_most(const Form& game, const Form& bound) {
  return game.lower <= bound.lower && game.upper <= bound.upper;
}

}  // namespace

// Those of the player's options that show whether they like any as well as `rival`.
CanonicalForms::Places CanonicalForms::contenders(ShortGame game, Player player, ShortGame rival,
                                                  Pace& pace) {
  const Form& form = (*this)[game];
  const std::uint64_t count = option_count(game, player);
  if (!form.is_simple() || count <= 2) return {0, count};
  // It is a nimber, and all its options but the first have its own bounds.
  const Form& against = (*this)[rival];
  if (!(player == Player::left ? may_be_at_most(against, form) : may_be_at_most(form, against)))
    return {0, 1};
  // Nimbers that occur nowhere in a game are remote from it, and all compare with it alike (Winning Ways,
  // chapter 8). So one of them stands for the rest.
  const std::uint64_t enough = std::min(count, (number(against.nimber) | 1U) + 2);
  constexpr std::uint64_t few = 16;
  if (enough <= few) return {0, enough};
  const std::optional<NimberSet> liked =
      BesideNimbers(*this, pace).won_second({rival, simple({-form.lower.number()})}, other(player));
  if (!liked) return {0, enough};
  const std::uint64_t least = number(liked->least().value_or(form.nimber));
  return least < count ? Places{least, least + 1} : Places{};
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
    comparisons_.push_back({games, Player::left, contenders(games.first, Player::left, games.second, pace)});
  };
  comparisons_.resize(0);
  open({game, bound});
  // `answer` is about the last option of the innermost comparison.
  while (!comparisons_.empty()) {
    pace.step(16);
    Comparison& top = comparisons_.back();
    const auto [low, high] = top.games;
    const bool is_refuted = answer.value_or(false);
    if (!is_refuted && top.options.next < top.options.end) {
      const std::uint64_t place = top.options.next++;
      const Pair inner = top.mover == Player::left ? Pair{high, option(low, Player::left, place)}
                                                   : Pair{option(high, Player::right, place), low};
      answer = known_at_most(inner);
      if (!answer) open(inner);
    } else if (!is_refuted && top.mover == Player::left) {
      top = {top.games, Player::right, contenders(high, Player::right, low, pace)};
    } else {
      answer = !is_refuted;
      remember(top.games, *answer);
      comparisons_.pop_back();
    }
  }
  return *answer;
}

}  // namespace gamesweep::values
