#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace gamesweep {

// A set of up to 64 * Words numbers. Number n is bit n % 64 of word n / 64. With a vector for
// `Word` it is a set in each lane, and has only the operations that treat all bits alike.
template <std::size_t Words, typename Word = std::uint64_t>
struct Bitboard {
  static constexpr std::size_t capacity = 64 * Words;

  std::array<Word, Words> words{};

  static constexpr Bitboard single(std::size_t bit) {
    Bitboard result;
    // Comparing, not indexing, lets a narrow board stay in registers.
    for (std::size_t i = 0; i < Words; ++i) result.words[i] = std::uint64_t{bit / 64 == i} << (bit % 64);
    return result;
  }

  [[nodiscard]] constexpr bool test(std::size_t bit) const {
    return ((words[bit / 64] >> (bit % 64)) & 1U) != 0;
  }
  constexpr void set(std::size_t bit) { words[bit / 64] |= std::uint64_t{1} << (bit % 64); }
  constexpr void reset(std::size_t bit) { words[bit / 64] &= ~(std::uint64_t{1} << (bit % 64)); }

  [[nodiscard]] constexpr bool any() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) all |= word;
    return all != 0;
  }
  [[nodiscard]] constexpr bool none() const { return !any(); }
  [[nodiscard]] constexpr int count() const {
    int total = 0;
    for (const std::uint64_t word : words) total += std::popcount(word);
    return total;
  }

  // The set must not be empty.
  [[nodiscard]] constexpr std::size_t lowest() const {
    for (std::size_t i = 0; i + 1 < Words; ++i) {
      if (words[i] != 0) return 64 * i + static_cast<std::size_t>(std::countr_zero(words[i]));
    }
    return 64 * (Words - 1) + static_cast<std::size_t>(std::countr_zero(words[Words - 1]));
  }

  // The set of the lowest number alone; empty if this is.
  [[nodiscard]] constexpr Bitboard lowest_alone() const {
    Bitboard result;
    std::uint64_t earlier = 0;
    for (std::size_t i = 0; i < Words; ++i) {
      result.words[i] = words[i] & -words[i] & -std::uint64_t{earlier == 0};
      earlier |= words[i];
    }
    return result;
  }

  // Removes the lowest number, and returns it as a set.
  constexpr Bitboard take_lowest() {
    const Bitboard taken = lowest_alone();
    *this ^= taken;
    return taken;
  }

  template <typename Visit>
  constexpr void for_each(Visit&& visit) const {
    for (std::size_t i = 0; i < Words; ++i) {
      for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) {
        visit(64 * i + static_cast<std::size_t>(std::countr_zero(rest)));
      }
    }
  }

  // Shifts by fewer than 64 places. The carry is shifted in two steps so that 0 places is defined.
  [[nodiscard]] constexpr Bitboard short_up(unsigned places) const {
    Bitboard result;
    result.words[0] = words[0] << places;
    for (std::size_t i = 1; i < Words; ++i)
      result.words[i] = words[i] << places | (words[i - 1] >> 1U) >> (63 - places);
    return result;
  }
  [[nodiscard]] constexpr Bitboard short_down(unsigned places) const {
    Bitboard result;
    for (std::size_t i = 0; i + 1 < Words; ++i)
      result.words[i] = words[i] >> places | (words[i + 1] << 1U) << (63 - places);
    result.words[Words - 1] = words[Words - 1] >> places;
    return result;
  }

  friend constexpr Bitboard operator<<(Bitboard set, unsigned places) {
    for (; places >= 64; places -= 63) set = set.short_up(63);
    return set.short_up(places);
  }
  friend constexpr Bitboard operator>>(Bitboard set, unsigned places) {
    for (; places >= 64; places -= 63) set = set.short_down(63);
    return set.short_down(places);
  }

  constexpr Bitboard& operator&=(const Bitboard& other) {
    for (std::size_t i = 0; i < Words; ++i) words[i] &= other.words[i];
    return *this;
  }
  constexpr Bitboard& operator|=(const Bitboard& other) {
    for (std::size_t i = 0; i < Words; ++i) words[i] |= other.words[i];
    return *this;
  }
  constexpr Bitboard& operator^=(const Bitboard& other) {
    for (std::size_t i = 0; i < Words; ++i) words[i] ^= other.words[i];
    return *this;
  }
  // Set difference.
  constexpr Bitboard& operator-=(const Bitboard& other) {
    for (std::size_t i = 0; i < Words; ++i) words[i] &= ~other.words[i];
    return *this;
  }

  friend constexpr Bitboard operator&(Bitboard left, const Bitboard& right) { return left &= right; }
  friend constexpr Bitboard operator|(Bitboard left, const Bitboard& right) { return left |= right; }
  friend constexpr Bitboard operator^(Bitboard left, const Bitboard& right) { return left ^= right; }
  friend constexpr Bitboard operator-(Bitboard left, const Bitboard& right) { return left -= right; }
  friend constexpr bool operator==(const Bitboard& left, const Bitboard& right) {
    return (left ^ right).none();
  }
};

}  // namespace gamesweep
