#include "solver/values/canonical_forms.hpp"

#include <algorithm>
#include <utility>

namespace gamesweep::values {
namespace {

constexpr std::uint32_t canonical_layout = 0x4346'0001;  // "CF", version 1.
constexpr std::uint64_t steps_of_lookup = 30;

std::array<std::uint64_t, 1> pair_key(ShortGame first, ShortGame second) {
  return {static_cast<std::uint64_t>(first) << 32U | static_cast<std::uint64_t>(second)};
}

std::array<std::uint64_t, 1> sum_key(ShortGame first, ShortGame second) {
  return pair_key(std::min(first, second), std::max(first, second));
}

}  // namespace

CanonicalForms::CanonicalForms(MemoryPool& memory)
    : forms_(memory), order_(memory), sums_(memory), comparisons_(memory), additions_(memory) {
  form_of({});
}

std::span<const ShortGame> CanonicalForms::options_of(ShortGame game, Player player) const {
  const std::span<const ShortGame> form = forms_[static_cast<std::uint32_t>(game)];
  const auto lefts = static_cast<std::size_t>(form[0]);
  return player == Player::left ? form.subspan(1, lefts) : form.subspan(1 + lefts);
}

// The options are sorted. The form need not be canonical.
ShortGame CanonicalForms::form_of(const Options& options) {
  scratch_.assign(1, static_cast<ShortGame>(options[0].size()));
  for (const std::vector<ShortGame>& own : options) scratch_.insert(scratch_.end(), own.begin(), own.end());
  return ShortGame{forms_.intern(scratch_)};
}

std::optional<bool> CanonicalForms::known_at_most(ShortGame game, ShortGame bound) const {
  if (game == bound) return true;
  const std::optional<std::uint32_t> known = order_.find(pair_key(game, bound));
  return known ? std::optional(*known == 1) : std::nullopt;
}

// G <= H unless some Left option of G is at least H, or some Right option of H is at most G.
bool CanonicalForms::at_most(ShortGame game, ShortGame bound, Pace& pace) {
  pace.step(steps_of_lookup);
  if (const std::optional<bool> known = known_at_most(game, bound)) return *known;
  comparisons_.resize(0);
  comparisons_.push_back({game, bound});
  for (;;) {
    pace.step(steps_of_lookup);
    const auto [low, high, next] = comparisons_.back();
    const std::span<const ShortGame> lefts = options_of(low, Player::left);
    const std::span<const ShortGame> rights = options_of(high, Player::right);
    const bool holds = next == lefts.size() + rights.size();
    if (!holds) {
      const Pair objection =
          next < lefts.size() ? Pair{high, lefts[next]} : Pair{rights[next - lefts.size()], low};
      const std::optional<bool> upheld = known_at_most(objection.first, objection.second);
      if (!upheld.has_value()) comparisons_.push_back(objection);
      if (upheld == false) ++comparisons_.back().next;
      if (upheld != true) continue;
    }
    order_.set(pair_key(low, high), holds ? 1 : 0);
    comparisons_.pop_back();
    if (comparisons_.empty()) return holds;
  }
}

bool CanonicalForms::prefers(Player player, ShortGame game, ShortGame rival, Pace& pace) {
  return player == Player::left ? at_most(rival, game, pace) : at_most(game, rival, pace);
}

void CanonicalForms::drop_dominated(std::vector<ShortGame>& options, Player player, Pace& pace) {
  std::ranges::sort(options);
  options.erase(std::unique(options.begin(), options.end()), options.end());
  std::vector<ShortGame> best;
  for (const ShortGame option : options) {
    if (std::ranges::any_of(best, [&](ShortGame kept) { return prefers(player, kept, option, pace); }))
      continue;
    std::erase_if(best, [&](ShortGame kept) { return prefers(player, option, kept, pace); });
    best.push_back(option);
  }
  options = std::move(best);
}

// If the opponent has a reply to an option that is as good for them as the game itself, they will make it:
// the option is worth the player's options after that reply. Returns whether there was such an option.
bool CanonicalForms::bypass_reversible(std::vector<ShortGame>& options, Player player, ShortGame game,
                                       Pace& pace) {
  bool found = false;
  std::vector<ShortGame> result;
  for (const ShortGame option : options) {
    const std::span<const ShortGame> replies = options_of(option, other(player));
    const auto reply = std::ranges::find_if(
        replies, [&](ShortGame after) { return prefers(other(player), after, game, pace); });
    const auto worth = reply == replies.end() ? std::span(&option, 1) : options_of(*reply, player);
    result.insert(result.end(), worth.begin(), worth.end());
    found = found || reply != replies.end();
  }
  options = std::move(result);
  return found;
}

ShortGame CanonicalForms::with_options(Options options, Pace& pace) {
  for (;;) {
    for (const Player player : both_players) drop_dominated(options[index(player)], player, pace);
    const ShortGame game = form_of(options);
    const bool left_changed = bypass_reversible(options[0], Player::left, game, pace);
    if (!bypass_reversible(options[1], Player::right, game, pace) && !left_changed) return game;
  }
}

std::optional<ShortGame> CanonicalForms::known_sum(ShortGame first, ShortGame second) const {
  if (first == ShortGame::zero || second == ShortGame::zero) return std::max(first, second);
  const std::optional<std::uint32_t> known = sums_.find(sum_key(first, second));
  return known ? std::optional(ShortGame{*known}) : std::nullopt;
}

// A move in a sum is a move in either part.
ShortGame CanonicalForms::sum(ShortGame first, ShortGame second, Pace& pace) {
  additions_.resize(0);
  additions_.push_back({first, second});
  for (;;) {
    pace.step(steps_of_lookup);
    const Pair pair = additions_.back();
    if (const std::optional<ShortGame> known = known_sum(pair.first, pair.second)) {
      additions_.pop_back();
      if (additions_.empty()) return *known;
      continue;
    }
    const std::size_t waiting = additions_.size();
    Options options;
    for (const Player player : both_players) {
      for (const auto& [moved, rest] :
           {std::pair(pair.first, pair.second), std::pair(pair.second, pair.first)}) {
        for (const ShortGame option : options_of(moved, player)) {
          const std::optional<ShortGame> after = known_sum(option, rest);
          after ? options[index(player)].push_back(*after) : additions_.push_back({option, rest});
        }
      }
    }
    if (additions_.size() > waiting) continue;
    const ShortGame total = with_options(std::move(options), pace);
    sums_.set(sum_key(pair.first, pair.second), static_cast<std::uint32_t>(total));
  }
}

// Left, moving first, loses exactly the games that are at most 0.
bool CanonicalForms::wins_moving_first(ShortGame game, Player mover, Pace& pace) {
  return !prefers(mover, ShortGame::zero, game, pace);
}

void CanonicalForms::save(ProgressWriter& writer) const {
  writer.put(canonical_layout);
  forms_.save(writer);
  order_.save(writer);
  sums_.save(writer);
}

bool CanonicalForms::restore(ProgressReader& reader) {
  if (!reader.take_layout(canonical_layout) || !forms_.restore(reader)) return false;
  order_.restore(reader);
  sums_.restore(reader);
  return true;
}

}  // namespace gamesweep::values
