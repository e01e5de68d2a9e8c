#include "solver/values/canonical_forms.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <utility>

namespace gamesweep::values {
namespace {

std::int64_t sign_of(Player player) { return player == Player::left ? 1 : -1; }

}  // namespace

CanonicalForms::CanonicalForms(std::shared_ptr<FormStore> store)
    : store_(std::move(store)),
      order_(store_->memory()),
      draft_order_(store_->memory()),
      sums_(store_->memory()),
      negatives_(store_->memory()),
      comparisons_(store_->memory()),
      additions_(store_->memory()) {}

// The infinitesimals have these forms, to each option of which a number is simply added:
//   *k = {0, *, ..., *(k-1) | the same},   ^* = {0, * | 0},   and otherwise n^*k = {0 | (n-1)^*(k XOR 1)}.
std::uint64_t CanonicalForms::option_count(ShortGame game, Player player) const {
  const Form& form = (*this)[game];
  if (!form.is_simple()) return form.option_counts[index(player)];
  if (form.ups != 0) return form.ups == sign_of(player) && form.nimber == Nimber{1} ? 2 : 1;
  if (form.nimber != Nimber::zero) return number(form.nimber);
  return form.lower.number().halvings() > 0 || wins_moving_first(game, player) ? 1 : 0;
}

ShortGame CanonicalForms::option(ShortGame game, Player player, std::uint64_t place) {
  assert(place < option_count(game, player));
  const Form& form = (*this)[game];
  if (!form.is_simple()) return form.options(player)[place];
  const SimpleGame whole = form.simple();
  const std::int64_t sign = sign_of(player);
  if (whole.is_number()) return simple({whole.number - Dyadic(sign, whole.number.halvings())});
  if (whole.ups * sign < 0) return simple({whole.number, whole.ups + sign, whole.nimber ^ Nimber{1}});
  return simple({whole.number, 0, Nimber{place}});
}

std::vector<ShortGame> CanonicalForms::options_of(ShortGame game, Player player) {
  const std::uint64_t count = option_count(game, player);
  if ((*this)[game].is_simple() && count > most_listed_options)
    throw std::length_error("this value needs every option of *" + std::to_string(count) + ", and at most " +
                            std::to_string(most_listed_options) + " are listed");
  std::vector<ShortGame> options(count);
  for (std::size_t place = 0; place < count; ++place) options[place] = option(game, player, place);
  return options;
}

ShortGame CanonicalForms::with_options(Options options, Pace& pace) {
  pace.step(64);
  for (const Player player : both_players) drop_dominated(options[index(player)], player, pace);
  join(options);
  draft_ = Form::with_options(joined_, options[0].size(), *store_);
  // The simplicity theorem: if any number is at most no option of Left's, and at least none of Right's, the
  // game is the simplest such.
  if (const auto number = Bound::simplest_between(draft_.upper.previous(), draft_.lower.next()))
    return simple({*number});

  draft_.nimber = Nimber{number(draft_.nimber) + 1};  // It may be a nimber itself.
  draft_name_ = std::max(ShortGame{static_cast<std::uint32_t>(draft_name_) + 1}, first_draft);
  if (draft_name_ == first_draft || draft_order_.size() > 2000) draft_order_.clear();
  for (const Player player : both_players) {
    if (bypass_reversible(options[index(player)], player, pace))
      drop_dominated(options[index(player)], player, pace);
  }
  return add_form(options);
}

void CanonicalForms::drop_dominated(std::vector<ShortGame>& options, Player player, Pace& pace) {
  auto kept_end = options.begin();
  for (const ShortGame candidate : options) {
    if (std::any_of(options.begin(), kept_end,
                    [&](ShortGame kept) { return prefers(player, kept, candidate, pace); }))
      continue;
    kept_end = std::remove_if(options.begin(), kept_end,
                              [&](ShortGame kept) { return prefers(player, candidate, kept, pace); });
    *kept_end++ = candidate;
  }
  options.erase(kept_end, options.end());
}

// A move is reversible if the opponent has a reply that is as good for them as the game itself. The mover's
// options from there then take its place. That keeps the draft's value, so each option is looked at once.
bool CanonicalForms::bypass_reversible(std::vector<ShortGame>& options, Player player, Pace& pace) {
  const Player opponent = other(player);
  bool has_changed = false;
  waiting_.swap(options);
  options.clear();
  while (!waiting_.empty()) {
    const ShortGame move = waiting_.back();
    waiting_.pop_back();
    auto [reply, replies] = contenders(move, opponent, draft_name_, pace);
    while (reply < replies && !prefers(opponent, option(move, opponent, reply), draft_name_, pace)) ++reply;
    if (reply == replies) {
      options.push_back(move);
      continue;
    }
    has_changed = true;
    for (const ShortGame instead : options_of(option(move, opponent, reply), player)) {
      if (std::ranges::find(waiting_, instead) == waiting_.end()) waiting_.push_back(instead);
    }
  }
  return has_changed;
}

// Recognises the forms above `option_count`. Each player's options are in the store's order.
std::optional<SimpleGame> CanonicalForms::as_simple(const Options& options) const {
  const FormStore& forms = *store_;
  if (forms[options[0][0]].lower.number() != forms[options[1][0]].lower.number()) return std::nullopt;
  const Dyadic base = forms[options[0][0]].lower.number();
  const auto is_simple = [&](ShortGame game) {
    return forms[game].is_simple() && forms[game].lower.number() == base;
  };
  const auto counts_nimbers = [&](const std::vector<ShortGame>& list) {
    for (std::size_t place = 0; place < list.size(); ++place) {
      const Form& form = forms[list[place]];
      if (!is_simple(list[place]) || form.ups != 0 || form.nimber != Nimber{place}) return false;
    }
    return true;
  };
  if (options[0] == options[1] && counts_nimbers(options[0]))
    return SimpleGame{base, 0, Nimber{options[0].size()}};
  for (const Player player : both_players) {
    const std::vector<ShortGame>& own = options[index(player)];
    const std::vector<ShortGame>& theirs = options[index(other(player))];
    if (theirs.size() > 1 || !is_simple(theirs[0]) || !counts_nimbers(own)) continue;
    const SimpleGame rest = forms[theirs[0]].simple();
    const std::int64_t sign = sign_of(player);
    if (own.size() == (rest.is_number() ? 2 : 1) && rest.ups * sign >= 0)
      return SimpleGame{base, rest.ups + sign, rest.nimber ^ Nimber{1}};
  }
  return std::nullopt;
}

ShortGame CanonicalForms::add_form(Options& options) {
  for (std::vector<ShortGame>& list : options)
    std::ranges::sort(list, [&](ShortGame a, ShortGame b) { return store_->precedes(a, b); });
  if (const std::optional<SimpleGame> game = as_simple(options)) return simple(*game);
  join(options);
  return store_->add(joined_, options[0].size());
}

void CanonicalForms::join(const Options& options) {
  joined_ = options[0];
  joined_.insert(joined_.end(), options[1].begin(), options[1].end());
}

void CanonicalForms::limit(Memo& memo) const {
  constexpr std::size_t most_bytes_per_entry = 72;  // While it grows.
  // Not by what is free: a memo that is cleared again and again costs exponential time.
  if (memo.size() > std::max<std::size_t>(store_->memory().capacity() / 8 / most_bytes_per_entry, 1U << 16U))
    memo.clear();
}

void CanonicalForms::save(ProgressWriter& writer) const {
  store_->save(writer);
  order_.save(writer);
  sums_.save(writer);
}

bool CanonicalForms::restore(ProgressReader& reader) {
  if (!store_->restore(reader)) return false;
  order_.restore(reader);
  sums_.restore(reader);
  return true;
}

}  // namespace gamesweep::values
