#pragma once

#include <cstddef>

#include "solver/core/pace.hpp"
#include "solver/core/storage.hpp"
#include "solver/values/form_store.hpp"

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

// Calls `settle` for the game and all within it that is neither simple nor known, each after its options.
// That must make it known. The order depends on the value alone.
template <typename IsKnown, typename Settle>
void for_each_new_form(ShortGame game, const FormStore& forms, Pace& pace, IsKnown is_known, Settle settle) {
  const auto is_new = [&](ShortGame part) { return !forms[part].is_simple() && !is_known(part); };
  if (!is_new(game)) return;
  Storage<ShortGame> stack(forms.memory());
  settle_bottom_up(game, stack, pace, [&](ShortGame part) {
    if (!is_new(part)) return;
    const std::size_t size = stack.size();
    for (const ShortGame option : forms[part].all_options()) {
      if (is_new(option)) stack.push_back(option);
    }
    if (stack.size() == size) settle(part);
  });
}

}  // namespace gamesweep::values
