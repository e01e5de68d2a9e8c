#include "solver/impartial/misere/search.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t states_layout = 0x4d53'0001;  // "MS", version 1.

}  // namespace

Genus MisereSearch::genus(std::span<const Component> components, Pace& pace) {
  Form sum;
  for (const Component& part : components) {
    sum = forms_.sum(sum, part.game ? explore(part, pace) : forms_.nim_heap(part.state, pace));
    pace.step(100);
  }
  return forms_.genus(sum, pace);
}

// A state's moves are listed at most twice: to find the states that they need, and when all those are known.
Form MisereSearch::explore(const Component& component, Pace& pace) {
  const auto game = static_cast<std::uint64_t>(std::ranges::find(games_, component.game) - games_.begin());
  if (game == games_.size()) games_.push_back(component.game);
  const auto place_of = [&](std::uint64_t state) { return places_.find(std::array{game, state}); };

  std::vector<Form> options;
  const OptionVisitor note_option = [&](std::span<const std::uint64_t> left) {
    Form sum;
    for (const std::uint64_t part : left) {
      const std::optional<std::uint32_t> place = place_of(part);
      if (place) sum = forms_.sum(sum, known_[*place]);
      if (!place) open_.push_back(part);
    }
    if (options.empty() || options.back() != sum) options.push_back(sum);
    pace.step(100);
  };
  open_.resize(0);
  open_.push_back(component.state);
  while (!open_.empty()) {
    const std::uint64_t state = open_.back();
    if (!place_of(state)) {
      const std::size_t depth = open_.size();
      options.clear();
      component.options(state, note_option);
      if (open_.size() > depth) continue;
      if (known_.size() > UINT32_MAX) throw std::length_error("the search has over 2^32 states");
      known_.push_back(forms_.with_options(options, pace));
      places_.set(std::array{game, state}, static_cast<std::uint32_t>(known_.size() - 1));
    }
    open_.pop_back();
  }
  return known_[place_of(component.state).value()];
}

void MisereSearch::save(ProgressWriter& writer) const {
  forms_.save(writer);
  writer.put(states_layout);
  writer.put(std::uint64_t{games_.size()});
  known_.save(writer);
  places_.save(writer);
}

std::shared_ptr<MisereSearch> MisereSearch::restored(ProgressReader& reader, MemoryPool& memory,
                                                     Games games) {
  auto search = std::make_shared<MisereSearch>(memory, std::move(games));
  if (!search->forms_.restore(reader)) return nullptr;
  if (!reader.take_layout(states_layout)) return search;
  // The numbers of the other games stay taken, so that none is mistaken for a new one.
  search->games_.resize(reader.take<std::uint64_t>());
  search->known_.restore(reader);
  search->places_.restore(reader);
  return search;
}

}  // namespace gamesweep::impartial
