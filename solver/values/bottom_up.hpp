#pragma once

#include <cstddef>

#include "solver/core/pace.hpp"
#include "solver/core/storage.hpp"

namespace gamesweep::values {

// In place of recursion, which would be as deep as a game is long. `attempt(item)` either settles the item,
// or pushes on `stack` those that it must wait for. What lies on the stack already is left alone.
template <typename Item, typename Attempt>
void settle_bottom_up(Item root, Storage<Item>& stack, Pace& pace, Attempt attempt) {
  const std::size_t base = stack.size();
  stack.push_back(root);
  while (stack.size() > base) {
    pace.step(64);
    const std::size_t size = stack.size();
    attempt(Item(stack.back()));
    if (stack.size() == size) stack.pop_back();
  }
}

}  // namespace gamesweep::values
