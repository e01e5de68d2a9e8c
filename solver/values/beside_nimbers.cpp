#include "solver/values/beside_nimbers.hpp"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "solver/values/bottom_up.hpp"
#include "solver/values/grains.hpp"

namespace gamesweep::values {
namespace {

// This search recurses. 100 moves fit, each with two in the ups that it leaves.
constexpr unsigned longest_play = 320;
struct PlayTooLong : std::exception {};

NimberSet complement(NimberSet set) {
  set.is_complement = !set.is_complement;
  return set;
}

NimberSet plus_nimber(NimberSet set, Nimber nimber) {
  for (Nimber& each : set.listed) each = each ^ nimber;
  std::ranges::sort(set.listed);
  return set;
}

NimberSet intersection(const NimberSet& one, const NimberSet& another) {
  NimberSet both{one.is_complement && another.is_complement};
  std::ranges::set_union(one.listed, another.listed, std::back_inserter(both.listed));
  if (!both.is_complement)
    std::erase_if(both.listed, [&](Nimber each) { return !one.contains(each) || !another.contains(each); });
  return both;
}

void add_grains(Int128& total, Dyadic number) {
  if (__builtin_add_overflow(total, grains(number), &total))
    throw std::overflow_error("a number in a sum reaches 2^62");
}

// Playing many terms side by side can take exponential time, so those with smaller ones are still added.
bool hides_large_infinitesimal(ShortGame game, const FormStore& forms, Pace& pace) {
  constexpr std::int64_t largest_added = 32;
  bool hides = forms[game].nimber > Nimber{largest_added};
  FlatMap<std::uint64_t, 1> seen(forms.memory());
  const auto is_done = [&](ShortGame part) { return hides || seen.find(key_of(part)).has_value(); };
  for_each_new_form(game, forms, pace, is_done, [&](ShortGame part) {
    hides = std::ranges::any_of(forms[part].all_options(), [&](ShortGame option) {
      return std::abs(forms[option].ups) > largest_added;
    });
    seen.set(key_of(part), 1);
  });
  return hides;
}

}  // namespace

SortedTerms::SortedTerms(std::span<const ShortGame> terms, CanonicalForms& forms, Pace& pace) {
  for (const ShortGame term : terms) {
    if (forms[term].is_simple())
      simple = forms.sum(simple, term, pace);
    else
      (hides_large_infinitesimal(term, *forms.store(), pace) ? hiding : plain).push_back(term);
  }
}

std::vector<ShortGame> SortedTerms::kept_apart(CanonicalForms& forms, Pace& pace) const {
  std::vector<ShortGame> games = hiding;
  games.push_back(forms.total(plain, pace));
  games.push_back(simple);
  return games;
}

bool NimberSet::contains(Nimber nimber) const {
  return std::ranges::binary_search(listed, nimber) != is_complement;
}

std::optional<Nimber> NimberSet::least() const {
  if (!is_complement) return listed.empty() ? std::nullopt : std::optional(listed[0]);
  std::uint64_t missing = 0;
  while (missing < listed.size() && listed[missing] == Nimber{missing}) ++missing;
  return Nimber{missing};
}

std::optional<NimberSet> BesideNimbers::won_second(std::vector<ShortGame> games, Player player) try {
  return won_second({std::move(games)}, player, 0);
} catch (const PlayTooLong&) {
  return std::nullopt;
}

NimberSet BesideNimbers::won_second(Terms terms, Player player, unsigned depth) {
  if (depth > longest_play) throw PlayTooLong();
  pace_.step(256);
  Nimber nimber = Nimber::zero;
  for (const ShortGame game : terms.games) {
    if (const Form& form = forms_[game]; form.is_simple()) {
      add_grains(terms.number, form.lower.number());
      terms.ups += form.ups;
      nimber = nimber ^ form.nimber;
    }
  }
  std::erase_if(terms.games, [&](ShortGame game) { return forms_[game].is_simple(); });
  std::ranges::sort(terms.games);
  Int128 lowest = terms.number;
  Int128 highest = terms.number;
  for (const ShortGame game : terms.games) {
    add_grains(lowest, forms_[game].lower.number());
    add_grains(highest, forms_[game].upper.number());
  }
  // The stops of a sum lie between the sums of the stops, and no infinitesimal changes them. Past this, a
  // number stands beside a game that is none, so nobody need move in it (the number translation theorem).
  if (lowest > 0) return {player == Player::left};
  if (highest < 0) return {player == Player::right};

  auto known = known_.find({terms, player});
  if (known == known_.end()) {
    NimberSet set = search(terms, player, depth);
    constexpr std::size_t bytes_per_entry = 224;
    room_.resize(room_.bytes() + bytes_per_entry + terms.games.size() * sizeof(ShortGame) +
                 set.listed.size() * sizeof(Nimber));
    known = known_.emplace(std::tuple(terms, player), std::move(set)).first;
  }
  return plus_nimber(known->second, nimber);
}

NimberSet BesideNimbers::search(const Terms& terms, Player player, unsigned depth) {
  NimberSet own = without_good_move(terms, other(player), depth);
  const std::optional<Nimber> least = own.least();
  if (terms.ups != 0 || !least) return own;
  // The least heap at which a player has no other good move is lost for them. From every larger heap, their
  // opponent wins by moving there.
  const std::optional<Nimber> rivals = without_good_move(terms, player, depth).least();
  if (!rivals || *least < *rivals) return own;
  return *least == *rivals ? NimberSet{.listed = {*least}} : NimberSet{};
}

// Ups and the heap are one simple game, whose forms stand above `option_count`. Without ups, the moves in the
// heap are left out.
NimberSet BesideNimbers::without_good_move(const Terms& terms, Player mover, unsigned depth) {
  NimberSet lost{.is_complement = true};
  for (std::size_t place = 0; place < terms.games.size(); ++place) {
    for (const ShortGame option : forms_[terms.games[place]].options(mover)) {
      Terms after = terms;
      after.games[place] = option;
      lost = intersection(lost, complement(won_second(std::move(after), mover, depth + 1)));
      if (!lost.least()) return lost;
    }
  }
  if (terms.ups == 0) return lost;
  const int sign = mover == Player::left ? 1 : -1;
  const bool are_own = terms.ups * sign > 0;
  const NimberSet won =
      won_second({terms.games, terms.number, are_own ? 0 : terms.ups + sign}, mover, depth + 1);
  if (!are_own) return intersection(lost, complement(plus_nimber(won, Nimber{1})));
  if (won.contains(Nimber::zero)) return {};
  return terms.ups == sign && won.contains(Nimber{1}) ? intersection(lost, {true, {Nimber{1}}}) : lost;
}

}  // namespace gamesweep::values
