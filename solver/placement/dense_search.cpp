#include "solver/placement/dense_search.hpp"

#include <algorithm>

namespace gamesweep::placement {
namespace {

constexpr unsigned dense_table_bits = 10;
// Few components of queens need more. One that falls apart may need millions.
constexpr std::uint32_t most_dense_expansions = 1U << 15U;

}  // namespace

// The position has the nimber unless a move leaves that, or it has a smaller one.
template <bool (DenseSearch::*Ask)(std::uint64_t, unsigned)>
[[gnu::always_inline]] inline bool DenseSearch::expand(std::uint64_t position, unsigned guess) {
  const std::uint64_t bit = std::uint64_t{1} << guess;
  Entry& entry = table_[position * 0x9e3779b97f4a7c15 >> (64 - dense_table_bits)];
  const auto is_known = [&] { return entry.position == position && entry.component == component_; };
  if (is_known() && (entry.proved != 0 || (entry.refuted & bit) != 0)) return entry.proved == bit;
  if (++expansions_ > most_dense_expansions) return false;

  // Those that leave fewest go first. Up to two moves have the nimber 1 if the first clears all, and else 0.
  std::array<std::uint16_t, most_moves> ranks;
  std::size_t count = 0;
  std::uint64_t left = 0;
  for (std::uint64_t rest = position; rest != 0; rest &= rest - 1) {
    const auto move = static_cast<std::size_t>(std::countr_zero(rest));
    const std::uint64_t child = position & ~cleared_[move];
    const auto size = static_cast<std::size_t>(std::popcount(child));
    const bool is_star =
        (child != 0) & ((child & ~cleared_[static_cast<std::size_t>(std::countr_zero(child))]) == 0);
    left |= std::uint64_t{size <= 2} << unsigned{is_star};
    ranks[count] = static_cast<std::uint16_t>(size * 64 + move);
    count += size > 2 ? 1 : 0;
  }
  if ((left & bit) != 0) return false;
  bool has_it = true;
  for (; has_it && count > 0; --count) {
    std::size_t least = SIZE_MAX;
    for (std::size_t place = 0; place < count; ++place)
      least = std::min(least, std::size_t{ranks[place]} * 64 + place);
    ranks[least % 64] = ranks[count - 1];
    has_it = !(this->*Ask)(position & ~cleared_[least / 64 % 64], guess);
  }
  for (unsigned smaller = 0; has_it && smaller < guess; ++smaller)
    has_it = (left >> smaller & 1U) != 0 || !(this->*Ask)(position, smaller);
  if (!is_known()) entry = {position, component_};
  (has_it ? entry.proved : entry.refuted) |= bit;
  return has_it;
}

bool DenseSearch::ask(std::uint64_t position, unsigned guess) {
  return expand<&DenseSearch::ask>(position, guess);
}

#ifdef GAMESWEEP_X86
GAMESWEEP_AVX2
#endif
bool DenseSearch::ask_at_avx2(std::uint64_t position, unsigned guess) {
  return expand<&DenseSearch::ask_at_avx2>(position, guess);
}

std::optional<bool> DenseSearch::search(std::uint64_t position, unsigned guess) {
  expansions_ = 0;
  if (guess > most_moves) return false;  // A nimber needs so many moves.
  table_.resize(std::size_t{1} << dense_table_bits);
  ++component_;  // So what was noted after giving up is void too.
  const bool has_it = level_ >= VectorLevel::avx2 ? ask_at_avx2(position, guess) : ask(position, guess);
  if (expansions_ <= most_dense_expansions) return has_it;
  largest_ = std::popcount(position) - 1;
  return std::nullopt;
}

}  // namespace gamesweep::placement
