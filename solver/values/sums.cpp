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
  const auto known = [&](ShortGame part) -> std::optional<ShortGame> {
    const Form& form = source[part];
    if (form.is_simple())
      return simple(negates ? SimpleGame{-form.lower.number(), -form.ups, form.nimber} : form.simple());
    const std::optional<std::uint32_t> found = copies.find(Pair{part}.key());
    return found ? std::optional(ShortGame{*found}) : std::nullopt;
  };
  Storage<ShortGame> stack(store_->memory());
  settle_bottom_up(game, stack, pace, [&](ShortGame part) {
    if (known(part)) return;
    const std::size_t size = stack.size();
    Options options;
    for (const Player player : both_players) {
      for (const ShortGame after : source[part].options(player)) {
        const std::optional<ShortGame> own = known(after);
        own ? options[index(negates ? other(player) : player)].push_back(*own) : stack.push_back(after);
      }
    }
    if (stack.size() == size) copies.set(Pair{part}.key(), static_cast<std::uint32_t>(add_form(options)));
  });
  return *known(game);
}

ShortGame CanonicalForms::sum(ShortGame first, ShortGame second, Pace& pace) {
  pace.step(16);
  if (const std::optional<ShortGame> known = known_sum({first, second})) return *known;
  if (nested_sums_ == 0) {
    limit(sums_);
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
  const std::size_t size = additions_.size();
  Options options;
  for (const auto& [term, beside] : {terms, Pair{terms.second, terms.first}}) {
    for (const Player player : both_players) {
      if (never_moves_in(term, beside, player, pace)) continue;
      const auto add_option = [&, rest = beside](ShortGame after) {
        const std::optional<ShortGame> known = known_sum({after, rest});
        known ? options[index(player)].push_back(*known) : additions_.push_back({after, rest});
      };
      const Form& form = (*this)[term];
      if (form.is_simple())
        std::ranges::for_each(options_of(term, player), add_option);
      else
        std::ranges::for_each(form.options(player), add_option);
    }
  }
  if (additions_.size() > size) return;
  // Adding a number to every option keeps a form canonical.
  const bool is_shift = (*this)[terms.first].is_number() || (*this)[terms.second].is_number();
  const ShortGame whole = is_shift ? add_form(options) : with_options(std::move(options), pace);
  const auto [low, high] = std::minmax(terms.first, terms.second);
  sums_.set(Pair{low, high}.key(), static_cast<std::uint32_t>(whole));
}

// Whether the sum has the same value without the player's moves in `term`. The two are not both simple.
bool CanonicalForms::never_moves_in(ShortGame term, ShortGame beside, Player player, Pace& pace) {
  const Form& form = (*this)[term];
  if (form.is_number()) return true;  // The number translation theorem.
  constexpr unsigned deepest_nesting = 16;
  if (!form.has_large_infinitesimal() || nested_sums_ == deepest_nesting) return false;

  // A move is dominated by one in the other term whose *incentive*, the change in value, is as good. Looking
  // for one pays only where the plain sum would visit every smaller infinitesimal.
  struct Nesting {
    explicit Nesting(unsigned& count) : depth(++count) {}
    Nesting(const Nesting&) = delete;
    ~Nesting() { --depth; }
    unsigned& depth;
  } const nesting(nested_sums_);
  return std::ranges::any_of((*this)[beside].options(player), [&](ShortGame after) {
    const ShortGame incentive = difference(after, beside, pace);
    const auto is_dominated = [&](ShortGame change) { return prefers(player, incentive, change, pace); };
    if (form.ups != 0) {
      return std::ranges::all_of(options_of(term, player),
                                 [&](ShortGame own) { return is_dominated(difference(own, term, pace)); });
    }
    // A move in a nimber changes it by another. The last one tried is remote, and stands for all larger ones.
    const std::uint64_t remote = (number((*this)[incentive].nimber) | 1U) + 1;
    if (remote > most_listed_options) return false;
    for (std::uint64_t change = 1; change <= remote; ++change) {
      if (!is_dominated(simple({.nimber = Nimber{change}}))) return false;
    }
    return true;
  });
}

}  // namespace gamesweep::values
