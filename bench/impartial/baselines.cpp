#include "bench/impartial/baselines.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <unordered_map>

namespace gamesweep::impartial::baseline {
namespace {

// `seen[v] == stamp` marks an option, so nothing is cleared between positions.
std::uint16_t first_unseen(const std::vector<std::uint32_t>& seen, std::uint32_t stamp) {
  std::uint16_t value = 0;
  while (seen[value] == stamp) ++value;
  return value;
}

// A position has a letter for each heap, in ascending order.
std::uint16_t misere_value(const OctalCode& code, const std::string& heaps,
                           std::unordered_map<std::string, std::uint16_t>& known) {
  if (const auto found = known.find(heaps); found != known.end()) return found->second;
  std::uint64_t options = 0;
  for (std::size_t place = 0; place < heaps.size(); ++place) {
    if (place > 0 && heaps[place] == heaps[place - 1]) continue;
    const std::size_t heap = static_cast<unsigned char>(heaps[place]);
    for (std::size_t take = 0; take <= std::min(heap, code.largest_take()); ++take) {
      for (std::size_t small = 0; 2 * small <= heap - take; ++small) {
        if (!code.may_leave(take, take == heap ? 0 : small == 0 ? 1 : 2)) continue;
        std::string after = heaps + static_cast<char>(small);
        after[place] = static_cast<char>(heap - take - small);
        std::erase(after, '\0');
        std::ranges::sort(after);
        options |= std::uint64_t{1} << misere_value(code, after, known);
      }
    }
  }
  return known[heaps] = static_cast<std::uint16_t>(options == 0 ? 1 : std::countr_one(options));
}

}  // namespace

std::vector<std::uint16_t> misere_values(const OctalCode& code, std::size_t count) {
  std::unordered_map<std::string, std::uint16_t> known;
  std::vector<std::uint16_t> values{1};
  while (values.size() < count)
    values.push_back(misere_value(code, {static_cast<char>(values.size())}, known));
  return values;
}

std::uint64_t longest_period(unsigned largest_move) {
  const std::uint64_t largest = std::uint64_t{1} << (largest_move - 1);
  std::uint64_t longest = 0;
  for (std::uint64_t moves = largest; moves < 2 * largest; ++moves) {
    const auto next = [&](std::uint64_t losses) {
      return (losses << 1 | ((losses & moves) == 0 ? 1 : 0)) & (2 * largest - 1);
    };
    std::uint64_t tortoise = 0;
    std::uint64_t period = 1;
    for (std::uint64_t hare = next(0), power = 1; hare != tortoise; hare = next(hare), ++period) {
      if (period != power) continue;
      tortoise = hare;
      power *= 2;
      period = 0;
    }
    longest = std::max(longest, period);
  }
  return longest;
}

std::vector<std::uint16_t> queen_table(std::size_t side) {
  std::vector<std::uint16_t> table(side * side);
  std::vector<std::uint32_t> seen(3 * side + 1);
  std::uint32_t stamp = 0;
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t col = 0; col < side; ++col) {
      ++stamp;
      for (std::size_t left = 0; left < col; ++left) seen[table[row * side + left]] = stamp;
      for (std::size_t up = 0; up < row; ++up) seen[table[up * side + col]] = stamp;
      for (std::size_t step = 1; step <= std::min(row, col); ++step)
        seen[table[(row - step) * side + col - step]] = stamp;
      table[row * side + col] = first_unseen(seen, stamp);
    }
  }
  return table;
}

std::vector<std::uint16_t> octal_values(const OctalCode& code, std::size_t count) {
  std::vector<std::uint16_t> values(count);
  std::vector<std::uint32_t> seen(1 << 16);
  for (std::uint32_t heap = 1; heap < count; ++heap) {
    if (code.may_empty(heap)) seen[0] = heap;
    for (const std::size_t take : code.takes()) {
      if (take < heap) seen[values[heap - take]] = heap;
    }
    for (const std::size_t take : code.splits()) {
      for (std::size_t part = 1; 2 * part + take <= heap; ++part)
        seen[values[part] ^ values[heap - take - part]] = heap;
    }
    values[heap] = first_unseen(seen, heap);
  }
  return values;
}

}  // namespace gamesweep::impartial::baseline
