#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "solver/core/bitboard.hpp"
#include "solver/core/vector_level.hpp"
#include "solver/zigzag/bipartite/vector_set.hpp"

// Keeps GCC from packing neighbouring words into vectors of its own. It moves them there through memory, and
// the processor stalls on each such load.
#if defined(__GNUC__) && !defined(__clang__)
#define GAMESWEEP_UNPACKED [[gnu::optimize("no-tree-vectorize")]]
#else
#define GAMESWEEP_UNPACKED
#endif

namespace gamesweep::zigzag::bipartite {

// `Matcher::downstream` and `Matcher::upstream` for up to four replies at once, one in each lane of a vector.
// For a `Plane` of two or four words, and a region with no spare: the defender's reply then makes the only
// one.
template <std::size_t HalfWords>
struct PlaneLanes {
  static constexpr std::size_t width = 4;
  using Set = std::conditional_t<HalfWords == 2, VectorSet, Bitboard<2>>;
  using Lanes = std::array<std::array<std::uint64_t, width>, 2 * HalfWords>;  // By word, then by lane.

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

  [[nodiscard]] Set live_after(std::size_t lane) const { return in_lane(live, lane); }
  [[nodiscard]] Set core_after(std::size_t lane) const { return in_lane(core, lane); }

  // The level is `avx2` or above, and this processor has it.
  void fill(const Input& input, VectorLevel level);

 private:
  static Set in_lane(const Lanes& lanes, std::size_t lane) {
    if constexpr (HalfWords == 2) {
      return Set(VectorSet::Words{lanes[0][lane], lanes[1][lane], lanes[2][lane], lanes[3][lane]});
    } else {
      return {{lanes[0][lane], lanes[1][lane]}};
    }
  }
};

}  // namespace gamesweep::zigzag::bipartite
