#include "solver/impartial/period.hpp"

#include <algorithm>
#include <cassert>

namespace gamesweep::impartial {
namespace {

// Moves the start of a period back as far as the values allow.
Period extend_back(std::span<const std::uint16_t> values, Period period) {
  while (period.start > 0 && values[period.start - 1] == values[period.start - 1 + period.length])
    --period.start;
  return period;
}

}  // namespace

// A rolling hash slides back from the end in linear time and constant space. It only proposes shifts: the
// values themselves are compared before one is accepted.
std::optional<Period> find_repeat(std::span<const std::uint16_t> values, std::size_t window) {
  if (window >= values.size()) return std::nullopt;
  constexpr std::uint64_t base = 0x9e3779b97f4a7c15;
  const std::size_t last = values.size() - window;
  std::uint64_t wanted = 0;
  std::uint64_t power = 1;
  for (std::size_t index = values.size(); index-- > last; power *= base)
    wanted = wanted * base + values[index];

  std::uint64_t hash = wanted;
  for (std::size_t start = last; start-- > 0;) {
    hash = hash * base + (values[start] - power * values[start + window]);
    if (hash == wanted && std::ranges::equal(values.subspan(start, window), values.last(window))) {
      return extend_back(values, {start, last - start});
    }
  }
  return std::nullopt;
}

Period least_period(std::span<const std::uint16_t> values, std::size_t cycle) {
  assert(cycle > 0 && cycle <= values.size());
  const auto block = values.last(cycle);
  std::size_t length = 1;
  while (cycle % length != 0 || !std::ranges::equal(block.subspan(length), block.first(cycle - length)))
    ++length;
  return extend_back(values, {values.size() - cycle, length});
}

}  // namespace gamesweep::impartial
