#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace gamesweep::zigzag::bipartite {

// A `Bitboard<4>` that the compiler keeps in one vector register. As four integers, a region of a wide plane
// would need more registers than there are. Words 0 and 1 are the even rows, and 2 and 3 the odd ones.
struct alignas(32) VectorSet {
  using Words = std::uint64_t __attribute__((vector_size(32)));
  static constexpr std::size_t capacity = 256;

  Words words{};

  VectorSet() = default;
  explicit VectorSet(const Words& all) : words(all) {}
  // Not trivial, so that a set is always passed through memory. Code with AVX and code without it would not
  // agree on where to find it otherwise.
  VectorSet(const VectorSet& other) : words(other.words) {}  // NOLINT(modernize-use-equals-default)
  VectorSet& operator=(const VectorSet& other) = default;

  static VectorSet single(std::size_t bit) {
    VectorSet set;
    set.set(bit);
    return set;
  }

  [[nodiscard]] bool test(std::size_t bit) const { return (words[bit / 64] >> (bit % 64) & 1U) != 0; }
  void set(std::size_t bit) { words[bit / 64] |= std::uint64_t{1} << (bit % 64); }

  [[nodiscard]] bool any() const {
    const auto half =
        __builtin_shufflevector(words, words, 0, 1) | __builtin_shufflevector(words, words, 2, 3);
    return (half | __builtin_shufflevector(half, half, 1, 0))[0] != 0;
  }
  [[nodiscard]] bool none() const { return !any(); }
  [[nodiscard]] int count() const {
    return std::popcount(words[0]) + std::popcount(words[1]) + std::popcount(words[2]) +
           std::popcount(words[3]);
  }

  // The set must not be empty. An empty word counts 64, and only then does the next count.
  [[nodiscard]] std::size_t lowest() const {
    const auto then = [](int zeros, int all, int later) { return zeros + (later & -(zeros / all)); };
    return static_cast<std::size_t>(then(then(std::countr_zero(words[0]), 64, std::countr_zero(words[1])),
                                         128,
                                         then(std::countr_zero(words[2]), 64, std::countr_zero(words[3]))));
  }

  [[nodiscard]] VectorSet lowest_alone() const {
    const Words none{};
    const Words earlier = __builtin_shufflevector(words, none, 4, 0, 1, 2) |
                          __builtin_shufflevector(words, none, 4, 5, 0, 1) |
                          __builtin_shufflevector(words, none, 4, 5, 6, 0);
    return VectorSet(words & -words & (((earlier | -earlier) >> 63) - 1));
  }
  VectorSet take_lowest() {
    const VectorSet taken = lowest_alone();
    words ^= taken.words;
    return taken;
  }

  // The even rows for the odd ones.
  [[nodiscard]] VectorSet swapped() const {
    return VectorSet(__builtin_shufflevector(words, words, 2, 3, 0, 1));
  }

  // Shifts the even rows down and the odd rows up, or the reverse, by 1 to 63 places. Each word is rotated,
  // and the bits that came round go to its partner or are dropped.
  template <bool EvenDown>
  [[nodiscard]] VectorSet sheared(std::uint64_t places) const {
    const std::uint64_t even = EvenDown ? 64 - places : places;
    const Words up{even, even, 64 - even, 64 - even};
    const Words raised = words << up;
    const Words lowered = words >> (64 - up);
    const Words down_half =
        EvenDown ? Words{UINT64_MAX, UINT64_MAX, 0, 0} : Words{0, 0, UINT64_MAX, UINT64_MAX};
    const Words carries =
        EvenDown ? Words{UINT64_MAX, 0, 0, UINT64_MAX} : Words{0, UINT64_MAX, UINT64_MAX, 0};
    const Words kept = (lowered & down_half) | (raised & ~down_half);
    const Words round = (raised & down_half) | (lowered & ~down_half);
    return VectorSet(kept | (__builtin_shufflevector(round, round, 1, 0, 3, 2) & carries));
  }

  friend VectorSet operator&(const VectorSet& left, const VectorSet& right) {
    return VectorSet(left.words & right.words);
  }
  friend VectorSet operator|(const VectorSet& left, const VectorSet& right) {
    return VectorSet(left.words | right.words);
  }
  friend VectorSet operator^(const VectorSet& left, const VectorSet& right) {
    return VectorSet(left.words ^ right.words);
  }
  friend VectorSet operator-(const VectorSet& left, const VectorSet& right) {
    return VectorSet(left.words & ~right.words);
  }
  VectorSet& operator&=(const VectorSet& other) { return *this = *this & other; }
  VectorSet& operator|=(const VectorSet& other) { return *this = *this | other; }
  VectorSet& operator-=(const VectorSet& other) { return *this = *this - other; }
  friend bool operator==(const VectorSet& left, const VectorSet& right) { return (left ^ right).none(); }
};

}  // namespace gamesweep::zigzag::bipartite
