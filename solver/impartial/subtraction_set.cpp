#include "solver/impartial/subtraction_set.hpp"

#include <functional>
#include <limits>
#include <stdexcept>
#include <utility>

namespace gamesweep::impartial {
namespace {

// The next number that may be a move of an infinite set. `moves` holds all those up to `tried`.
std::uint64_t next_candidate(SubtractionSet::Kind kind, std::span<const std::uint32_t> moves,
                             std::uint64_t tried) {
  const std::uint64_t count = moves.size();
  if (kind == SubtractionSet::Kind::squares) return (count + 1) * (count + 1);
  if (kind != SubtractionSet::Kind::fibonacci) return tried + 1;
  return count < 2 ? count + 1 : std::uint64_t{moves[count - 1]} + moves[count - 2];
}

bool is_move(const SubtractionSet& set, std::span<const std::uint32_t> moves, std::uint64_t candidate) {
  if (set.kind != SubtractionSet::Kind::primes) return !std::ranges::binary_search(set.moves, candidate);
  for (const std::uint64_t prime : moves) {
    if (prime * prime > candidate) break;
    if (candidate % prime == 0) return false;
  }
  return candidate >= 2;
}

}  // namespace

std::string SubtractionSet::text() const {
  static constexpr std::array names{"", "squares", "primes", "fibonacci", "allbut"};
  std::string text = names[static_cast<std::size_t>(kind)];
  for (const std::uint32_t move : moves) text += (text.empty() ? "" : " ") + std::to_string(move);
  return text;
}

MoveList::MoveList(SubtractionSet set, MemoryPool& memory)
    : set_(std::move(set)), moves_(memory, set_.is_finite() ? set_.moves.size() : 0) {
  const bool ascending = std::ranges::adjacent_find(set_.moves, std::greater_equal{}) == set_.moves.end();
  const bool valid = set_.is_finite() || set_.kind == SubtractionSet::Kind::all_but
                         ? !set_.moves.empty() && set_.moves.front() > 0 && ascending
                         : set_.moves.empty();
  if (!valid)
    throw std::invalid_argument("a subtraction set is a list of positive numbers in ascending order");
  std::copy_n(set_.moves.begin(), moves_.size(), moves_.begin());
}

void MoveList::list_below(Heap end) {
  if (set_.is_finite()) return;
  if (end > std::numeric_limits<std::uint32_t>::max()) throw std::length_error("the heap is too large");
  for (Heap& take = listed_below_; take < end; take = next_candidate(set_.kind, moves_.view(), take)) {
    if (is_move(set_, moves_.view(), take)) moves_.push_back(static_cast<std::uint32_t>(take));
  }
}

}  // namespace gamesweep::impartial
