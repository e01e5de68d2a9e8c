#include "solver/custom/rules.hpp"

#include <algorithm>

namespace gamesweep::custom {

bool Rules::is_partisan() const {
  return std::ranges::any_of(moves, [](const MoveRule& rule) { return rule.by.has_value(); });
}

bool Rules::splits() const {
  return std::ranges::any_of(moves, [](const MoveRule& rule) { return rule.parts > 1; });
}

std::string Rules::text(StateView state) const {
  std::string text;
  for (std::size_t place = 0; place < state.size(); ++place)
    text += (place == 0 ? "" : " ") + variables[place] + "=" + std::to_string(state[place]);
  return text;
}

}  // namespace gamesweep::custom
