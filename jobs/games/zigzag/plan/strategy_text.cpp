#include "jobs/games/zigzag/plan/strategy_text.hpp"

#include <algorithm>
#include <sstream>

#include "jobs/game/parameters.hpp"

namespace gamesweep::jobs {
namespace {

std::vector<zigzag::Trait> read_preference(const std::string& text, const Setting& source) {
  const std::vector<std::string> names = as_strings(zigzag::trait_names);
  std::vector<zigzag::Trait> traits;
  std::istringstream alternatives(text);
  for (std::string name; std::getline(alternatives, name, '|');) {
    const std::optional<std::size_t> trait = find_name(trimmed(name), names);
    if (!trait) source.fail(unknown_name("preference", name, names));
    traits.push_back(static_cast<zigzag::Trait>(*trait));
  }
  std::ranges::sort(traits);
  traits.erase(std::unique(traits.begin(), traits.end()), traits.end());
  return traits;
}

}  // namespace

std::string strategy_text(const zigzag::Strategy& strategy) {
  std::string text = strategy.player == zigzag::Side::a ? "a:" : "b:";
  for (const std::vector<zigzag::Trait>& traits : strategy.preferences) {
    char separator = ' ';
    for (const zigzag::Trait trait : traits) {
      text += std::exchange(separator, '|');
      text += zigzag::trait_names[static_cast<std::size_t>(trait)];
    }
  }
  return text;
}

zigzag::Strategy translated(zigzag::Strategy strategy, zigzag::Side opener, bool chess) {
  using zigzag::Trait;
  if (opener == zigzag::Side::b) strategy.player = other(strategy.player);
  if (!chess) return strategy;
  for (std::vector<Trait>& traits : strategy.preferences) {
    for (Trait& trait : traits)
      trait = trait == Trait::up ? Trait::down : trait == Trait::down ? Trait::up : trait;
    std::ranges::sort(traits);
  }
  return strategy;
}

zigzag::Strategy read_strategy(const Setting& setting) {
  std::string text;
  if (setting.is_map() && setting.entries().size() == 1) {
    text = setting.entries().front().key() + ':';
    for (const Setting& item : setting.entries().front().items()) text += ' ' + item.text();
  } else if (setting.is_scalar()) {
    text = setting.text();
  }
  std::ranges::replace(text, ',', ' ');
  const std::size_t colon = text.find(':');
  const auto player = find_name(trimmed(std::string_view(text).substr(0, colon)), {"a", "b"});
  if (colon == std::string::npos || !player) {
    setting.fail("expected `conjecture-1`, or one player's preferences such as `{a: [goal, left]}`");
  }
  zigzag::Strategy strategy{static_cast<zigzag::Side>(*player)};
  std::istringstream words(text.substr(colon + 1));
  for (std::string word; words >> word;) strategy.preferences.push_back(read_preference(word, setting));
  if (strategy.preferences.size() > zigzag::max_preferences) {
    setting.fail("a strategy has at most " + std::to_string(zigzag::max_preferences) + " preferences");
  }
  return strategy;
}

}  // namespace gamesweep::jobs
