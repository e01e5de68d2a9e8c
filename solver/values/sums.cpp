#include <algorithm>
#include <utility>

#include "solver/values/bottom_up.hpp"
#include "solver/values/canonical_forms.hpp"

namespace gamesweep::values {

ShortGame CanonicalForms::adopt(const StoredGame& value, Pace& pace) {
  Memo copies(store_->memory());
  return value.store == store_ ? value.game : copy(*value.store, value.game, false, copies, pace);
}

ShortGame CanonicalForms::negative(ShortGame game, Pace& pace) {
  limit(negatives_);
  return copy(*store_, game, true, negatives_, pace);
}

ShortGame CanonicalForms::copy(const FormStore& source, ShortGame game, bool negates, Memo& copies,
                               Pace& pace) {
  const auto copy_of = [&](ShortGame part) {
    const Form& form = source[part];
    if (!form.is_simple()) return ShortGame{*copies.find(key_of(part))};
    return simple(negates ? SimpleGame{-form.lower.number(), -form.ups, form.nimber} : form.simple());
  };
  const auto is_copied = [&](ShortGame part) { return copies.find(key_of(part)).has_value(); };
  for_each_new_form(game, source, pace, is_copied, [&](ShortGame part) {
    Options options;
    for (const Player player : both_players) {
      for (const ShortGame after : source[part].options(player))
        options[index(negates ? other(player) : player)].push_back(copy_of(after));
    }
    copies.set(key_of(part), static_cast<std::uint32_t>(add_form(options)));
  });
  return copy_of(game);
}

// The simple terms come last and together: they may cancel, and are dear to add to others.
ShortGame CanonicalForms::total(std::span<const ShortGame> terms, Pace& pace) {
  ShortGame simple = ShortGame::zero;
  ShortGame others = ShortGame::zero;
  for (const ShortGame term : terms) {
    ShortGame& part = (*this)[term].is_simple() ? simple : others;
    part = sum(part, term, pace);
  }
  return sum(others, simple, pace);
}

ShortGame CanonicalForms::sum(ShortGame first, ShortGame second, Pace& pace) {
  pace.step(16);
  if (const std::optional<ShortGame> known = known_sum({first, second})) return *known;
  if (nested_sums_ == 0) {
    if (!keeps_sums_) limit(sums_);
    additions_.resize(0);
  }
  settle_bottom_up(Pair{first, second}, additions_, pace, [&](Pair terms) { add_or_wait(terms, pace); });
  return *known_sum({first, second});
}

std::optional<ShortGame> CanonicalForms::known_sum(Pair terms) {
  if (terms.first > terms.second) std::swap(terms.first, terms.second);
  if (terms.first == ShortGame::zero) return terms.second;
  const Form& one = (*this)[terms.first];
  const Form& another = (*this)[terms.second];
  if (one.is_simple() && another.is_simple())
    return simple(
        {one.lower.number() + another.lower.number(), one.ups + another.ups, one.nimber ^ another.nimber});
  const std::optional<std::uint32_t> found = sums_.find(terms.key());
  return found ? std::optional(ShortGame{*found}) : std::nullopt;
}

void CanonicalForms::add_or_wait(Pair terms, Pace& pace) {
  if (known_sum(terms)) return;
  if ((*this)[terms.first].has_large_infinitesimal()) std::swap(terms.first, terms.second);
  if ((*this)[terms.second].has_large_infinitesimal()) {
    if (const std::optional<ShortGame> whole = sum_by_stand_in(terms.first, terms.second, pace))
      return remember_sum(terms, *whole);
  }
  const std::size_t size = additions_.size();
  Options options;
  for (const auto& [term, beside] : {terms, Pair{terms.second, terms.first}}) {
    for (const Player player : both_players) {
      const Form& form = (*this)[term];
      if (form.is_number()) continue;  // The number translation theorem.
      if (form.has_large_infinitesimal() && never_moves_in_large(beside, term, player, pace)) continue;
      const auto add_option = [&, rest = beside](ShortGame after) {
        const std::optional<ShortGame> known = known_sum({after, rest});
        known ? options[index(player)].push_back(*known) : additions_.push_back({after, rest});
      };
      if (form.is_simple())
        std::ranges::for_each(options_of(term, player), add_option);
      else
        std::ranges::for_each(form.options(player), add_option);
    }
  }
  if (additions_.size() > size) return;
  // Adding a number to every option keeps a form canonical.
  const bool is_shift = (*this)[terms.first].is_number() || (*this)[terms.second].is_number();
  remember_sum(terms, is_shift ? add_form(options) : with_options(std::move(options), pace));
}

void CanonicalForms::remember_sum(Pair terms, ShortGame whole) {
  const auto [low, high] = std::minmax(terms.first, terms.second);
  sums_.set(Pair{low, high}.key(), static_cast<std::uint32_t>(whole));
}

}  // namespace gamesweep::values
