#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "solver/core/bitboard.hpp"
#include "solver/zigzag/bipartite/layout.hpp"
#include "solver/zigzag/bipartite/vector_set.hpp"

namespace gamesweep::zigzag::bipartite {

// The geometry of a square grid. The board is cut into 2x2 blocks, and each corner of the block has a
// bitboard of its own, so that 13x13 needs no shift across words. On 4x5, with a stride of 3:
//
//     a0 B0 a1 B1 a2 ..      a: ours, even rows      B: theirs, even rows
//     C0 d0 C1 d1 C2 ..      d: ours, odd rows       C: theirs, odd rows
//     a3 B3 a4 B4 a5 ..
//     C3 d3 C4 d4 C5 ..      a4 is beside B4, B3, C4 and C1;  d0 is beside C0, C1, B0 and B3.
//
// Each row of blocks ends in an empty column, so a step off one side never lands on a cell of the other.
// A set holds its even rows in the lower half of its words, and its odd rows in the upper half.
template <std::size_t Bits>
class Plane {
  static constexpr std::size_t half_words = (Bits + 63) / 64;

 public:
  static constexpr std::size_t bits = Bits;
  static constexpr std::size_t tag_bits = half_words <= 2 ? 8 + half_words : 16;
  static constexpr std::size_t key_words = (6 * Bits + tag_bits + 63) / 64;

  using Set = std::conditional_t<half_words == 2, VectorSet, Bitboard<2 * half_words>>;
  using Key = std::array<std::uint64_t, key_words>;

  // For each of the four directions, their cells whose mate lies that way.
  using Matching = std::array<Set, 4>;

  Plane(const Board& /*board*/, const Layout& layout) : stride_(layout.stride) {}
  explicit Plane(unsigned stride) : stride_(stride) {}

  [[nodiscard]] unsigned stride() const { return stride_; }
  static std::size_t bit_of(Place place) { return place.bit + (place.odd_row ? 64 * half_words : 0); }

  [[nodiscard]] Set theirs_beside(const Set& ours) const { return any_of(towards_theirs(ours)); }
  [[nodiscard]] Set ours_beside(const Set& theirs) const {
    return any_of(towards_ours({theirs, theirs, theirs, theirs}));
  }
  [[nodiscard]] Set ours_beside_two(const Set& theirs) const {
    return two_of(towards_ours({theirs, theirs, theirs, theirs}));
  }

  [[nodiscard]] Set theirs_beside_three(const Set& ours) const {
    const auto [a, b, c, d] = towards_theirs(ours);
    return (a & b & (c | d)) | (c & d & (a | b));
  }

  [[nodiscard]] Outline outline(const Set& ours, const Set& theirs) const {
    Outline result;
    // Each 2x2 square has one cell of each bitboard. They are lined up here on the one of ours in an odd row.
    const auto count_squares = [&](const Half& across, const Half& in_column, const Half& in_row) {
      result.squares += (odd(ours) & across & in_column & in_row).count();
      result.their_corners += (odd(ours) & across & (in_column ^ in_row)).count();
      result.our_corners += ((odd(ours) ^ across) & in_column & in_row).count();
    };
    for (const unsigned down : {0U, stride_}) {
      for (const unsigned right : {0U, 1U}) {
        count_squares(even(ours).short_down(down + right), even(theirs).short_down(down),
                      odd(theirs).short_down(right));
      }
    }
    int edges = 0;
    for (const Set& step : towards_theirs(ours)) edges += (step & theirs).count();
    // Euler's formula counts the faces; one that is no square surrounds an island.
    result.has_island = edges - ours.count() - theirs.count() + 1 > result.squares;
    return result;
  }

  // The cells at a region's corners. A *convex* one lacks its neighbours in one way along the row and one
  // along the column; a *concave* one has both, but not the cell between them. A set's number is 8 for their
  // cells, plus 4 if concave, plus 2 and 1 if those ways in the row and the column lead out of the block.
  [[nodiscard]] std::array<Set, 16> corners(const Set& ours, const Set& theirs) const {
    const std::array beside{towards_ours({theirs, theirs, theirs, theirs}), towards_theirs(ours)};
    std::array<Set, 16> sets;
    for (std::size_t in_column = 0; in_column < 2; ++in_column) {
      const Set our_steps = ours & beside[0][2 + in_column];
      const Set their_steps = theirs & beside[1][2 + in_column];
      const std::array beyond{towards_ours({their_steps, their_steps, their_steps, their_steps}),
                              towards_theirs(our_steps)};
      for (std::size_t in_row = 0; in_row < 2; ++in_row) {
        const std::size_t way = 2 * in_row + in_column;
        sets[way] = ours - our_steps - beside[0][in_row];
        sets[way + 4] = (our_steps & beside[0][in_row]) - beyond[0][in_row];
        sets[way + 8] = theirs - their_steps - beside[1][in_row];
        sets[way + 12] = (their_steps & beside[1][in_row]) - beyond[1][in_row];
      }
    }
    return sets;
  }

  [[nodiscard]] Set mates_of_theirs(const Matching& matching, const Set& theirs) const {
    return any_of(towards_ours(
        {theirs & matching[0], theirs & matching[1], theirs & matching[2], theirs & matching[3]}));
  }

  // May include cells that have left the region, whose entries are never cleared.
  [[nodiscard]] Set mates_of_ours(const Matching& matching, const Set& ours) const {
    const Matching steps = towards_theirs(ours);
    return (steps[0] & matching[0]) | (steps[1] & matching[1]) | (steps[2] & matching[2]) |
           (steps[3] & matching[3]);
  }

  // Matches two neighbouring cells.
  void pair(Matching& matching, const Set& our_cell, const Set& their_cell) const {
    const Matching steps = towards_theirs(our_cell);
    for (std::size_t way = 0; way < 4; ++way)
      matching[way] = (matching[way] - their_cell) | (steps[way] & their_cell);
  }

  // Three sets of cells and a tag, end to end, with nothing lost.
  static Key pack(const std::array<Set, 3>& sets, std::uint64_t tag) {
    Key key{};
    std::size_t filled = 0;
    const auto append = [&](std::uint64_t field, std::size_t width) {
      key[filled / 64] |= field << (filled % 64);
      if (filled % 64 + width > 64) key[filled / 64 + 1] |= field >> (64 - filled % 64);
      filled += width;
    };
#pragma GCC unroll 64
    for (std::size_t i = 0; i < 6 * half_words; ++i) {
      append(sets[i / (2 * half_words)].words[i % (2 * half_words)],
             std::min<std::size_t>(64, Bits - i % half_words * 64));
    }
    append(tag, tag_bits);
    return key;
  }

  // The same key, from the one that a wider plane made of it. The cells must fit this plane.
  template <std::size_t WiderBits>
  static Key narrowed(const typename Plane<WiderBits>::Key& key) {
    using Wider = Plane<WiderBits>;
    const auto field = [&](std::size_t first, std::size_t width) {
      std::uint64_t value = key[first / 64] >> (first % 64);
      if (first % 64 + width > 64) value |= key[first / 64 + 1] << (64 - first % 64);
      return value & (UINT64_MAX >> (64 - width));
    };
    std::array<Set, 3> sets;
    for (std::size_t i = 0; i < 6 * half_words; ++i) {
      const std::size_t within_half = i % half_words * 64;
      sets[i / (2 * half_words)].words[i % (2 * half_words)] =
          field(i / half_words * WiderBits + within_half, std::min<std::size_t>(64, Bits - within_half));
    }
    // The tag is the colour, and above it one more than the token's bit. The odd rows begin sooner here.
    std::uint64_t tag = field(6 * WiderBits, Wider::tag_bits);
    if (tag / 2 > Wider::Set::capacity / 2) tag -= Wider::Set::capacity - Set::capacity;
    return pack(sets, tag);
  }

 private:
  using Half = Bitboard<half_words>;

  static Half half(const Set& set, std::size_t which) {
    Half part;
    for (std::size_t i = 0; i < half_words; ++i) part.words[i] = set.words[which * half_words + i];
    return part;
  }
  static Half even(const Set& set) { return half(set, 0); }
  static Half odd(const Set& set) { return half(set, 1); }
  static Set join(const Half& even_rows, const Half& odd_rows) {
    Set set;
    for (std::size_t i = 0; i < half_words; ++i) {
      set.words[i] = even_rows.words[i];
      set.words[half_words + i] = odd_rows.words[i];
    }
    return set;
  }

  static Set any_of(const std::array<Set, 4>& sets) { return sets[0] | sets[1] | sets[2] | sets[3]; }
  static Set two_of(const std::array<Set, 4>& sets) {
    return (sets[0] & sets[1]) | (sets[2] & sets[3]) | ((sets[0] | sets[1]) & (sets[2] | sets[3]));
  }

  static Set swapped(const Set& set) {
    if constexpr (half_words == 2) return set.swapped();
    return join(odd(set), even(set));
  }
  template <bool EvenDown>
  static Set sheared(const Set& set, unsigned places) {
    if constexpr (half_words == 2) return set.template sheared<EvenDown>(places);
    return EvenDown ? join(even(set).short_down(places), odd(set).short_up(places))
                    : join(even(set).short_up(places), odd(set).short_down(places));
  }

  // The directions: along the row within a block, along the row between blocks, then the same for columns.
  [[nodiscard]] std::array<Set, 4> towards_theirs(const Set& ours) const {
    return {ours, sheared<true>(ours, 1), swapped(ours), swapped(sheared<true>(ours, stride_))};
  }
  [[nodiscard]] std::array<Set, 4> towards_ours(const std::array<Set, 4>& theirs) const {
    return {theirs[0], sheared<false>(theirs[1], 1), swapped(theirs[2]),
            swapped(sheared<true>(theirs[3], stride_))};
  }

  unsigned stride_;
};

}  // namespace gamesweep::zigzag::bipartite
