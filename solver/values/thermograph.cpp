#include "solver/values/thermograph.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <utility>

#include "solver/values/beside_nimbers.hpp"
#include "solver/values/bottom_up.hpp"
#include "solver/values/grains.hpp"

namespace gamesweep::values {
namespace {

using Point = Thermograph::Point;
using Wall = Thermograph::Wall;

// Between two corners, a wall is vertical or falls by one for each degree.
Dyadic value_at(const Wall& wall, Dyadic temperature) {
  const auto above = std::ranges::upper_bound(wall, temperature, {}, &Point::temperature);
  const Point& below = above[-1];
  if (above == wall.end() || above->value == below.value) return below.value;
  return below.value - (temperature - below.temperature);
}

std::vector<Dyadic> corners_of(const Wall& one, const Wall& another) {
  std::vector<Dyadic> corners;
  for (const Wall* wall : {&one, &another}) {
    for (const Point& point : *wall) corners.push_back(point.temperature);
  }
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

// Appends a point, in place of one that is then no corner.
void extend(Wall& wall, const Point& point) {
  if (!wall.empty() && wall.back().temperature == point.temperature) return;
  if (const std::size_t size = wall.size();
      size >= 2 && (wall[size - 2].value == wall[size - 1].value) == (wall[size - 1].value == point.value))
    wall.pop_back();
  wall.push_back(point);
}

Wall lower_of(const Wall& one, const Wall& another) {
  Wall lower;
  Int128 last_gap = 0;
  for (const Dyadic corner : corners_of(one, another)) {
    const Int128 gap = grains(value_at(one, corner)) - grains(value_at(another, corner));
    if (std::min(gap, last_gap) < 0 && std::max(gap, last_gap) > 0) {
      const Dyadic crossing(grains(corner) - std::max(gap, -gap), Dyadic::most_halvings);
      extend(lower, {crossing, value_at(one, crossing)});
    }
    extend(lower, {corner, std::min(value_at(one, corner), value_at(another, corner))});
    last_gap = gap;
  }
  return lower;
}

// What the player gets by the move that leaves the opponent `reply`, less the tax.
Dyadic scaffold_at(const Wall& reply, Dyadic temperature) {
  return -value_at(reply, temperature) - temperature;
}

// The least temperature at which the two scaffolds meet.
Dyadic meeting_point(const std::array<Wall, 2>& replies) {
  const auto width = [&](Dyadic temperature) {
    return -grains(value_at(replies[0], temperature)) - grains(value_at(replies[1], temperature)) -
           2 * grains(temperature);
  };
  Dyadic last;
  bool only_one_falls = false;
  for (const Dyadic corner : corners_of(replies[0], replies[1])) {
    if (width(corner) <= 0) {
      only_one_falls = width(last) - width(corner) == grains(corner - last);
      break;
    }
    last = corner;
  }
  return Dyadic(2 * grains(last) + (only_one_falls ? 2 : 1) * width(last), Dyadic::most_halvings + 1);
}

// Means add, and no sum is hotter than its hottest term. A game's stops lie within its temperature of its
// mean.
std::optional<OutcomeClass> class_by_means(std::span<const ShortGame> terms, Thermographs& thermographs,
                                           Pace& pace) try {
  Dyadic mean;
  Dyadic hottest;
  for (const ShortGame term : terms) {
    const Thermograph thermograph = thermographs.of(term, pace);
    mean = mean + thermograph.mean();
    hottest = std::max(hottest, thermograph.temperature);
  }
  if (mean > hottest) return OutcomeClass::left;
  return mean < -hottest ? std::optional(OutcomeClass::right) : std::nullopt;
} catch (const std::overflow_error&) {  // A mean may have a larger denominator than any number in the sum.
  return std::nullopt;
}

std::optional<OutcomeClass> class_by_play(const std::vector<ShortGame>& games, const CanonicalForms& forms,
                                          Pace& pace) {
  BesideNimbers play(forms, pace);
  const std::optional<NimberSet> left_loses = play.won_second(games, Player::right);
  const std::optional<NimberSet> right_loses = play.won_second(games, Player::left);
  if (!left_loses || !right_loses) return std::nullopt;
  return outcome_class(!left_loses->contains(Nimber::zero), !right_loses->contains(Nimber::zero));
}

}  // namespace

Thermographs::Thermographs(std::shared_ptr<const FormStore> store)
    : store_(std::move(store)),
      places_(store_->memory()),
      entries_(store_->memory()),
      points_(store_->memory()) {}

std::optional<std::uint32_t> Thermographs::place_of(ShortGame game) const {
  return places_.find(key_of(game));
}

Wall Thermographs::wall_of(ShortGame game, Player player) const {
  if (const Form& form = (*store_)[game]; form.is_simple())
    return {{Dyadic(), player == Player::left ? form.lower.number() : -form.lower.number()}};
  const auto& ends = entries_[*place_of(game)].ends;
  return {points_.begin() + ends[index(player)], points_.begin() + ends[index(player) + 1]};
}

void Thermographs::add(ShortGame game) {
  std::array<Wall, 2> replies;
  for (const Player player : both_players) {
    Wall& best = replies[index(player)];
    for (const ShortGame option : (*store_)[game].options(player))
      best = best.empty() ? wall_of(option, other(player)) : lower_of(best, wall_of(option, other(player)));
  }
  Entry entry{{points_.size()}, meeting_point(replies)};
  for (const Player player : both_players) {
    const Wall& reply = replies[index(player)];
    Wall wall;
    for (const Point& corner : reply) {
      if (corner.temperature < entry.temperature)
        extend(wall, {corner.temperature, scaffold_at(reply, corner.temperature)});
    }
    extend(wall, {entry.temperature, scaffold_at(reply, entry.temperature)});
    for (const Point& point : wall) points_.push_back(point);
    entry.ends[index(player) + 1] = points_.size();
  }
  entries_.push_back(entry);
  places_.set(key_of(game), static_cast<std::uint32_t>(entries_.size() - 1));
}

Thermograph Thermographs::of(ShortGame game, Pace& pace) {
  const FormStore& forms = *store_;
  const auto is_known = [&](ShortGame part) { return place_of(part).has_value(); };
  for_each_new_form(game, forms, pace, is_known, [&](ShortGame part) {
    pace.step(1000);
    add(part);
  });
  Thermograph thermograph{{wall_of(game, Player::left), wall_of(game, Player::right)}};
  for (Point& point : thermograph.walls[1]) point.value = -point.value;
  if (forms[game].is_number()) thermograph.temperature = Dyadic(-1, forms[game].lower.number().halvings());
  if (!forms[game].is_simple()) thermograph.temperature = entries_[*place_of(game)].temperature;
  return thermograph;
}

OutcomeClass class_of_sum(std::span<const ShortGame> terms, CanonicalForms& forms, Thermographs& thermographs,
                          Pace& pace) {
  if (const std::optional<OutcomeClass> found = class_by_means(terms, thermographs, pace)) return *found;
  const SortedTerms sorted(terms, forms, pace);
  const ShortGame simple = sorted.simple;
  std::vector<ShortGame> others = sorted.plain;
  others.insert(others.end(), sorted.hiding.begin(), sorted.hiding.end());
  if (!sorted.hiding.empty() && others.size() + (forms[simple].is_number() ? 0 : 1) > 2) {
    if (const auto found = class_by_play(sorted.kept_apart(forms, pace), forms, pace)) return *found;
  }

  // A sum's form can be as large as the product of its terms'. So two halves are compared, and never added.
  // An infinitesimal is a half by itself unless it is small, since it is cheap to compare but dear to add.
  const bool is_apart = forms[simple].has_large_infinitesimal();
  std::array<ShortGame, 2> halves{ShortGame::zero, simple};
  for (std::size_t place = 0; place < others.size(); ++place) {
    ShortGame& half = halves[is_apart ? 0 : place % 2];
    half = forms.sum(half, others[place], pace);
  }
  const ShortGame bar = forms.negative(halves[1], pace);
  return outcome_class(!forms.at_most(halves[0], bar, pace), !forms.at_most(bar, halves[0], pace));
}

}  // namespace gamesweep::values
