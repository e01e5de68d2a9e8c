#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "solver/impartial/vocabulary.hpp"

namespace gamesweep::impartial {

// value(n + length) == value(n) for every n >= start. `start` is the preperiod.
struct Period {
  std::uint64_t start = 0;
  std::uint64_t length = 1;

  // The first heap with the same place in the pattern.
  [[nodiscard]] Heap fold(Heap heap) const { return heap < start ? heap : start + (heap - start) % length; }
  bool operator==(const Period&) const = default;
};

// The least shift at which the last `window` values occur earlier, and the first index from which the values
// agree under that shift. Whether so long a repeat proves a period is for the caller to know.
std::optional<Period> find_repeat(std::span<const std::uint16_t> values, std::size_t window);

// The least period and preperiod of a sequence whose last `cycle` values are known to repeat for ever.
Period least_period(std::span<const std::uint16_t> values, std::size_t cycle);

}  // namespace gamesweep::impartial
