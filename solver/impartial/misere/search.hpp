#pragma once

#include <memory>
#include <span>
#include <vector>

#include "solver/core/flat_map.hpp"
#include "solver/impartial/misere/forms.hpp"
#include "solver/impartial/position.hpp"

namespace gamesweep::impartial {

// Gives the states of any games their forms, and remembers them. One thread uses it at a time.
class MisereSearch {
 public:
  explicit MisereSearch(MemoryPool& memory)
      : forms_(memory), places_(memory), known_(memory), open_(memory) {}

  // Of the components' sum.
  Genus genus(std::span<const Component> components, Pace& pace);
  // The number of sums that it holds.
  [[nodiscard]] std::size_t size() const { return forms_.size(); }

  // Keeps the forms, which hold for any game. Those of a game's states follow from them without a search.
  void save(ProgressWriter& writer) const { forms_.save(writer); }
  // Null if the stream holds no search.
  static std::shared_ptr<MisereSearch> restored(ProgressReader& reader, MemoryPool& memory) {
    auto search = std::make_shared<MisereSearch>(memory);
    return search->forms_.restore(reader) ? search : nullptr;
  }

 private:
  Form explore(const Component& component, Pace& pace);

  Forms forms_;
  // Kept alive, so that no other game gets the same address.
  std::vector<std::shared_ptr<const void>> games_;
  FlatMap<std::uint64_t, 2> places_;  // From a game's number and a state, to its place in `known_`.
  Storage<Form> known_;
  Storage<std::uint64_t> open_;
};

}  // namespace gamesweep::impartial
