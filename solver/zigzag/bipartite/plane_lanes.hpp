#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "solver/core/bitboard.hpp"
#include "solver/core/vector_level.hpp"

namespace gamesweep::zigzag::bipartite {

// `Matcher::downstream` and `Matcher::upstream` for up to four replies at once, one in each lane of a vector.
// For a `Plane` of two words, and a region with no spare: the defender's reply then makes the only one.
struct ReplyLanes {
  static constexpr std::size_t width = 4;
  using Set = Bitboard<2>;
  using Lanes = std::array<std::array<std::uint64_t, width>, 2>;  // By word, then by lane.

  struct Input {
    const Set& ours;
    const Set& theirs;
    const std::array<Set, 4>& matching;
    unsigned stride;
    Set replies;    // At most `width`; they take the lanes from the lowest up.
    Set landmarks;  // As for `Matcher::upstream`.
  };

  alignas(32) Lanes live;
  alignas(32) Lanes core;

  [[nodiscard]] Set live_after(std::size_t lane) const { return {{live[0][lane], live[1][lane]}}; }
  [[nodiscard]] Set core_after(std::size_t lane) const { return {{core[0][lane], core[1][lane]}}; }

  // The level is `avx2` or above, and this processor has it.
  void fill(const Input& input, VectorLevel level);
};

}  // namespace gamesweep::zigzag::bipartite
