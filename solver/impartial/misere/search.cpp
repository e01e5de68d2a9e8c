#include "solver/impartial/misere/search.hpp"

#include <algorithm>
#include <array>

namespace gamesweep::impartial {

Genus MisereSearch::genus(std::span<const Component> components, Pace& pace) {
  Form sum;
  for (const Component& part : components) {
    sum = forms_.sum(sum, part.game ? explore(part, pace) : forms_.nim_heap(part.state, pace));
    pace.step(100);
  }
  return forms_.genus(sum, pace);
}

std::optional<Form>& MisereSearch::known_form(std::uint32_t game, std::uint64_t state) {
  const std::uint32_t place = states_.number_of(
      std::array{game, static_cast<std::uint32_t>(state), static_cast<std::uint32_t>(state >> 32)});
  known_.resize(states_.size());
  return known_[place];
}

// A state's moves are listed at most twice: to find the states that they need, and when all those are known.
Form MisereSearch::explore(const Component& component, Pace& pace) {
  const auto game = static_cast<std::uint32_t>(std::ranges::find(games_, component.game) - games_.begin());
  if (game == games_.size()) games_.push_back(component.game);

  std::vector<Form> options;
  const OptionVisitor note_option = [&](std::span<const std::uint64_t> left) {
    Form sum;
    for (const std::uint64_t part : left) {
      const std::optional<Form> form = known_form(game, part);
      if (form) sum = forms_.sum(sum, *form);
      if (!form) open_.push_back(part);
    }
    if (options.empty() || options.back() != sum) options.push_back(sum);
    pace.step(100);
  };
  open_.resize(0);
  open_.push_back(component.state);
  while (!open_.empty()) {
    const std::uint64_t state = open_.back();
    if (!known_form(game, state)) {
      const std::size_t depth = open_.size();
      options.clear();
      component.options(state, note_option);
      if (open_.size() > depth) continue;
      const Form form = forms_.with_options(options, pace);
      known_form(game, state) = form;
    }
    open_.pop_back();
  }
  return known_form(game, component.state).value();
}

}  // namespace gamesweep::impartial
