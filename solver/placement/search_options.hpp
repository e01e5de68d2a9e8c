#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/core/hash.hpp"

namespace gamesweep::placement {

// None of these changes an answer.
struct SearchOptions {
  // Without the optional rules, a search is slower and rests on less: no mirrors, twins, dominated moves,
  // bounds, or components that are only alike.
  bool prunes = true;
  // Each number above 0 tries the moves in another order, so that an answer can be found again by another
  // proof.
  std::uint32_t order = 0;
  std::size_t plain_threads = 0;  // See `SearchTeam`.

  // What that order adds to a move's rank.
  [[nodiscard]] int whim(std::size_t move) const {
    const std::array<std::uint64_t, 2> seed{order, move};
    return order == 0 ? 0 : static_cast<int>(hash_of(std::span(seed)) % 8);
  }
};

}  // namespace gamesweep::placement
