#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "solver/core/flat_map.hpp"
#include "solver/impartial/misere/forms.hpp"
#include "solver/impartial/position.hpp"

namespace gamesweep::impartial {

// Gives the states of any games their forms, and remembers them. One thread uses it at a time.
class MisereSearch {
 public:
  // As in `Component::game`.
  using Games = std::vector<std::shared_ptr<const void>>;

  // Saved progress knows these games by their order. Of any other it keeps the forms, but not which state has
  // which.
  explicit MisereSearch(MemoryPool& memory, Games games = {})
      : forms_(memory), games_(std::move(games)), places_(memory), known_(memory), open_(memory) {}

  // Of the components' sum.
  Genus genus(std::span<const Component> components, Pace& pace);
  // The number of sums that it holds.
  [[nodiscard]] std::size_t size() const { return forms_.size(); }

  void save(ProgressWriter& writer) const;
  // Null if the stream holds no search. The games stand for those that the saved search was made with.
  static std::shared_ptr<MisereSearch> restored(ProgressReader& reader, MemoryPool& memory, Games games = {});

 private:
  Form explore(const Component& component, Pace& pace);

  Forms forms_;
  // Kept alive, so that no other game gets the same address.
  Games games_;
  FlatMap<std::uint64_t, 2> places_;  // From a game's number and a state, to its place in `known_`.
  Storage<Form> known_;
  Storage<std::uint64_t> open_;
};

}  // namespace gamesweep::impartial
