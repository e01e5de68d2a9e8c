#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>

#include "solver/core/wide.hpp"

namespace gamesweep {

// For tables in memory alone: it may change, so no file holds one. All its bits are well mixed.
template <typename Item, std::size_t Extent>
std::uint64_t hash_of(std::span<const Item, Extent> items, std::uint64_t seed = 0) {
  if constexpr (std::is_same_v<Item, char>) {
    return std::hash<std::string_view>{}({items.data(), items.size()}) ^ seed;
  } else {
    std::uint64_t state = seed ^ (0x243f6a8885a308d3 + items.size());
    for (const Item item : items) {
      const Uint128 product =
          static_cast<Uint128>(state ^ static_cast<std::uint64_t>(item)) * 0x9e3779b97f4a7c15;
      state = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
    }
    state *= 0xd6e8feb86659fd93;
    return state ^ state >> 32U;
  }
}

}  // namespace gamesweep
