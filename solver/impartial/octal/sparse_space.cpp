#include "solver/impartial/octal/sparse_space.hpp"

#include <algorithm>
#include <vector>

namespace gamesweep::impartial {
namespace {

// The Walsh-Hadamard transform: entry m becomes the count with even parity under m, less that with odd.
std::vector<std::int64_t> parity_balances(std::span<const std::int64_t> counts) {
  std::vector<std::int64_t> balances(counts.begin(), counts.end());
  for (std::size_t bit = 1; bit < balances.size(); bit *= 2) {
    for (std::size_t low = 0; low < balances.size(); ++low) {
      if ((low & bit) != 0) continue;
      const std::int64_t even = balances[low];
      const std::int64_t odd = balances[low | bit];
      balances[low] = even + odd;
      balances[low | bit] = even - odd;
    }
  }
  return balances;
}

}  // namespace

SparseSpace best_space(const OctalCode& code, std::span<const std::int64_t> counts) {
  SparseSpace best;
  if (code.splits().empty()) return best;
  const std::uint32_t parity = code.splits().front() % 2;
  const bool may_alternate =
      std::ranges::all_of(code.splits(), [&](auto take) { return take % 2 == parity; });

  const std::vector<std::int64_t> balances = parity_balances(counts);
  const std::int64_t heaps = balances[0];
  std::int64_t fewest = heaps / 8;
  const auto consider = [&](std::size_t mask, std::int64_t rare_less_common, std::array<Cell, 2> common) {
    const std::int64_t rare = (heaps + rare_less_common) / 2;
    if (rare >= fewest) return;
    fewest = rare;
    best = {static_cast<std::uint16_t>(mask), common};
  };
  for (std::size_t mask = 1; 2 * mask < balances.size(); ++mask) {
    consider(mask, balances[2 * mask], {class_bit, class_bit});
    if (!may_alternate) continue;
    // Two common parts of heap h have the class (h - take) % 2 together, which must be the rare class of h.
    if (parity == 0) consider(mask, balances[2 * mask + 1], {class_bit, 0});
    if (parity == 1) consider(mask, -balances[2 * mask + 1], {0, class_bit});
  }
  return best;
}

}  // namespace gamesweep::impartial
