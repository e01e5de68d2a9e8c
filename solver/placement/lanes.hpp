#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "solver/core/vector_level.hpp"

#ifdef GAMESWEEP_X86
#include <immintrin.h>
#endif

// Code that is written for a `Word` runs on one 64-bit word, or on a vector of them. A function of a higher
// level than its caller takes vectors by reference, since the levels pass them by value in different ways.
namespace gamesweep::placement {

using TwoLanes = std::uint64_t __attribute__((vector_size(16)));

template <typename Word>
inline constexpr std::size_t lane_count = sizeof(Word) / sizeof(std::uint64_t);

// Adds the number of ones in each lane.
inline void add_ones(const std::uint64_t& word, std::uint64_t& total) {
  total += static_cast<unsigned>(std::popcount(word));
}
inline void add_ones(TwoLanes word, TwoLanes& total) {
  word -= word >> 1U & 0x5555555555555555U;
  word = (word & 0x3333333333333333U) + (word >> 2U & 0x3333333333333333U);
  word = (word + (word >> 4U)) & 0x0f0f0f0f0f0f0f0fU;
  for (unsigned places = 8; places < 64; places *= 2) word += word >> places;
  total += word & 0x7fU;
}

template <typename Word>
void reverse_bits(Word& word) {
  std::uint64_t low = UINT64_MAX;
#pragma GCC unroll 6
  for (unsigned bits = 32; bits > 0; bits /= 2) {
    low ^= low << bits;
    word = (word & low) << bits | (word >> bits & low);
  }
}

// Bit n says whether lane n is not zero.
inline unsigned set_lanes(std::uint64_t word) { return word != 0 ? 1U : 0U; }
inline unsigned set_lanes(TwoLanes word) { return set_lanes(word[0]) | set_lanes(word[1]) << 1U; }

#ifdef GAMESWEEP_X86
using FourLanes = std::uint64_t __attribute__((vector_size(32)));
using EightLanes = std::uint64_t __attribute__((vector_size(64)));

GAMESWEEP_AVX2 inline void add_ones(const FourLanes& word, FourLanes& total) {
  const __m256i in_nibble =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  FourLanes in_bytes{};
  for (const FourLanes nibbles : {word & 0x0f0f0f0f0f0f0f0fU, word >> 4U & 0x0f0f0f0f0f0f0f0fU})
    in_bytes +=
        reinterpret_cast<FourLanes>(_mm256_shuffle_epi8(in_nibble, reinterpret_cast<__m256i>(nibbles)));
  total += reinterpret_cast<FourLanes>(_mm256_sad_epu8(reinterpret_cast<__m256i>(in_bytes), __m256i{}));
}
GAMESWEEP_AVX512 inline void add_ones(const EightLanes& word, EightLanes& total) {
  total += reinterpret_cast<EightLanes>(_mm512_popcnt_epi64(reinterpret_cast<__m512i>(word)));
}

GAMESWEEP_AVX2 inline void reverse_bits(FourLanes& word) {
  const __m256i nibbles =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15));
  const __m256i bytes =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
  const __m256i low = _mm256_shuffle_epi8(nibbles, reinterpret_cast<__m256i>(word & 0x0f0f0f0f0f0f0f0fU));
  const __m256i high =
      _mm256_shuffle_epi8(nibbles, reinterpret_cast<__m256i>(word >> 4U & 0x0f0f0f0f0f0f0f0fU));
  word = reinterpret_cast<FourLanes>(_mm256_shuffle_epi8(_mm256_slli_epi64(low, 4) | high, bytes));
}

GAMESWEEP_AVX2 inline unsigned set_lanes(const FourLanes& word) {
  return static_cast<unsigned>(_mm256_movemask_pd(reinterpret_cast<__m256d>(word != 0)));
}
GAMESWEEP_AVX512 inline unsigned set_lanes(const EightLanes& word) {
  return _mm512_test_epi64_mask(reinterpret_cast<__m512i>(word), reinterpret_cast<__m512i>(word));
}

// No vector may be passed by value from one level to another. Clang's inliner sees to that unless it is
// forced, and GCC must take in all, even under a sanitizer.
#ifdef __clang__
#define GAMESWEEP_ONE_LEVEL
#else
#define GAMESWEEP_ONE_LEVEL [[gnu::flatten]]
#endif
template <typename Work>
GAMESWEEP_ONE_LEVEL GAMESWEEP_AVX2 void in_four_lanes(const Work& work) {
  work(std::type_identity<FourLanes>());
}
template <typename Work>
GAMESWEEP_ONE_LEVEL GAMESWEEP_AVX512 void in_eight_lanes(const Work& work) {
  work(std::type_identity<EightLanes>());
}
template <typename Work>
GAMESWEEP_FLATTEN GAMESWEEP_AVX2 auto at_avx2(const Work& work) {
  return work();
}
#endif

// Calls `work()`, compiled with the instructions for single words that come with AVX2 if the level has them.
template <typename Work>
auto with_bit_instructions([[maybe_unused]] VectorLevel level, const Work& work) {
#ifdef GAMESWEEP_X86
  if (level >= VectorLevel::avx2) return at_avx2(work);
#endif
  return work();
}

// Calls `work(std::type_identity<Word>())` with the level's widest word, compiled for that level.
template <typename Work>
void in_lanes([[maybe_unused]] VectorLevel level, const Work& work) {
#ifdef GAMESWEEP_X86
  if (level == VectorLevel::avx512) return in_eight_lanes(work);
  if (level == VectorLevel::avx2) return in_four_lanes(work);
#endif
  work(std::type_identity<TwoLanes>());
}

}  // namespace gamesweep::placement
