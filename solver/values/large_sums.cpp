// Adding a large nimber or many ups to a game that is not simple, without visiting every smaller one.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "solver/values/beside_nimbers.hpp"
#include "solver/values/bottom_up.hpp"
#include "solver/values/notation.hpp"

namespace gamesweep::values {
namespace {

constexpr unsigned deepest_nesting = 16;

struct Nesting {
  explicit Nesting(unsigned& count) : depth(++count) {}
  Nesting(const Nesting&) = delete;
  ~Nesting() { --depth; }
  unsigned& depth;
};

// A small infinitesimal that stands for a large one.
class StandIn {
 public:
  // The nimbers below `width` are taken to matter, and so are up to half of `ups`.
  StandIn(const SimpleGame& large, std::uint64_t width, std::int64_t ups)
      : large_(large), small_(large), width_(width) {
    constexpr std::uint64_t widest = 64;
    if (width <= widest && number(large.nimber) >= 8 * width)
      small_.nimber = Nimber{2 * width + number(large.nimber) % width};
    if (std::abs(large.ups) >= 4 * ups) small_.ups = large.ups > 0 ? ups : -ups;
  }

  [[nodiscard]] const SimpleGame& small() const { return small_; }
  [[nodiscard]] bool is_smaller() const { return small_.nimber != large_.nimber || small_.ups != large_.ups; }

  // What a simple game within the small sum should be in the large one. Empty if it lies between the small
  // nimbers and the stand-in's: the large sum would have a great many of those.
  [[nodiscard]] std::optional<SimpleGame> enlarged(SimpleGame game) const {
    if (small_.nimber != large_.nimber && number(game.nimber) >= width_) {
      if (number(game.nimber ^ small_.nimber) >= width_) return std::nullopt;
      game.nimber = game.nimber ^ small_.nimber ^ large_.nimber;
    }
    if (small_.ups > 0 ? game.ups > small_.ups / 2 : game.ups < small_.ups / 2)
      game.ups += large_.ups - small_.ups;
    return game;
  }

 private:
  SimpleGame large_;
  SimpleGame small_;
  std::uint64_t width_;
};

std::optional<ShortGame> enlarged(ShortGame small, const StandIn& stand_in, CanonicalForms& forms,
                                  Pace& pace) {
  FlatMap<std::uint64_t, 1> images(forms.store()->memory());
  bool has_image = true;
  const auto image_of = [&](ShortGame part) {
    if (!forms[part].is_simple()) return ShortGame{images.find(key_of(part)).value_or(0)};
    const std::optional<SimpleGame> game = stand_in.enlarged(forms[part].simple());
    has_image = has_image && game;
    return game ? forms.simple(*game) : part;
  };
  const auto is_done = [&](ShortGame part) { return !has_image || images.find(key_of(part)); };
  for_each_new_form(small, *forms.store(), pace, is_done, [&](ShortGame part) {
    CanonicalForms::Options options;
    for (const Player player : both_players)
      std::ranges::transform(forms[part].options(player), std::back_inserter(options[index(player)]),
                             image_of);
    if (has_image)
      images.set(key_of(part), static_cast<std::uint32_t>(forms.with_options(std::move(options), pace)));
  });
  const ShortGame whole = image_of(small);
  return has_image ? std::optional(whole) : std::nullopt;
}

}  // namespace

// Where the form does not grow with the infinitesimal, a small one shows its pattern. That is only a guess,
// and counts once the second player is shown to win its difference from the sum.
std::optional<ShortGame> CanonicalForms::sum_by_stand_in(ShortGame game, ShortGame large, Pace& pace) {
  if (nested_sums_ == deepest_nesting) return std::nullopt;
  const Nesting nesting(nested_sums_);
  const std::uint64_t width = std::bit_ceil((number((*this)[game].nimber) | 1U) + 1);
  for (const unsigned scale : {1U, 2U}) {
    const StandIn stand_in((*this)[large].simple(), width * scale, std::int64_t{12} * scale * scale);
    if (!stand_in.is_smaller()) break;
    const auto guess = enlarged(sum(game, simple(stand_in.small()), pace), stand_in, *this, pace);
    if (!guess) continue;
    const std::vector terms{*guess, negative(game, pace), negative(large, pace)};
    BesideNimbers play(*this, pace);
    const auto wins_second = [&](Player player) {
      const std::optional<NimberSet> heaps = play.won_second(terms, player);
      return heaps && heaps->contains(Nimber::zero);
    };
    if (std::ranges::all_of(both_players, wins_second)) return guess;
  }
  return std::nullopt;
}

// A move is dominated by one in the other term whose *incentive*, the change in value, is as good.
bool CanonicalForms::has_better_incentive(ShortGame game, ShortGame large, Player player, Pace& pace) {
  if (nested_sums_ == deepest_nesting) return false;
  const Nesting nesting(nested_sums_);
  const auto is_better = [&](ShortGame after) {
    const ShortGame incentive = difference(after, game, pace);
    if ((*this)[large].ups != 0) {
      return std::ranges::all_of(options_of(large, player), [&](ShortGame own) {
        return prefers(player, incentive, difference(own, large, pace), pace);
      });
    }
    // A move in a nimber changes it by another, of any size but 0.
    const std::optional<NimberSet> changes = BesideNimbers(*this, pace).won_second({incentive}, player);
    return changes && changes->is_complement &&
           (changes->listed.empty() || changes->listed.back() == Nimber::zero);
  };
  const std::size_t waiting = additions_.size();
  try {
    return std::ranges::any_of((*this)[game].options(player), is_better);
  } catch (const std::overflow_error&) {  // An incentive may be twice as large as any number in the sum.
    additions_.resize(waiting);
    return false;
  }
}

bool CanonicalForms::never_moves_in_large(ShortGame game, ShortGame large, Player player, Pace& pace) {
  if (has_better_incentive(game, large, player, pace)) return true;
  const Form& form = (*this)[large];
  const std::int64_t opponents_ups = player == Player::left ? -form.ups : form.ups;
  if (form.ups == 0 ? number(form.nimber) <= most_listed_options
                    : std::cmp_less_equal(opponents_ups, most_listed_options))
    return false;
  throw std::length_error("the value of " + text_of(game, *store_, pace, 60) + " + " +
                          text_of(large, *store_, pace) + " needs that with every smaller " +
                          (form.ups == 0 ? "nimber" : "count of ups") + ", and the limit is " +
                          std::to_string(most_listed_options) +
                          ". The class of a `sum` has it only if the parts are over 100 moves deep in all");
}

}  // namespace gamesweep::values
