#include "solver/impartial/octal/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

#ifdef GAMESWEEP_X86
#include <immintrin.h>
#endif

namespace gamesweep::impartial {
namespace {

// A byte for each cell and lane, so that marking is one store with no test. Only the wanted ranks are cleared
// and read, and the pages of cells that never occur are never touched.
void mark_portable(std::span<const Anchor> anchors, const Marking& marking) {
  constexpr std::size_t cell_count = 2 * octal_value_limit;
  thread_local const auto scratch = std::make_unique_for_overwrite<std::uint8_t[]>(cell_count * block_heaps);
  std::uint8_t* const seen = scratch.get();
  const Cell* const block = marking.block;
  const std::array<Cell, 2> classes = marking.classes;
  const std::span<RankWord> words = marking.words;
  std::uint8_t* wanted = seen + marking.first_word * word_ranks * block_heaps;
  std::memset(wanted, 0, words.size() * word_ranks * block_heaps);
  for (const Anchor anchor : anchors) {
    const Cell* cells = block - anchor.offset;
    const std::array<std::size_t, 2> fixed{anchor.cell ^ classes[0], anchor.cell ^ classes[1]};
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < block_heaps; ++lane)
      seen[(cells[lane] ^ fixed[lane % 2]) * block_heaps + lane] = 1;
  }
  for (RankWord& word : words) {
    for (std::size_t shift = 0; shift < word_ranks; shift += 8) {
      std::array<std::uint64_t, 2> bits{};  // Eight ranks of eight lanes in each.
      for (std::size_t bit = 0; bit < 8; ++bit, wanted += block_heaps) {
        std::array<std::uint64_t, 2> lanes;
        std::memcpy(lanes.data(), wanted, block_heaps);
        bits = {bits[0] | lanes[0] << bit, bits[1] | lanes[1] << bit};
      }
      const auto bytes = std::bit_cast<std::array<std::uint8_t, block_heaps>>(bits);
      for (std::size_t lane = 0; lane < block_heaps; ++lane)
        word[lane] |= std::uint32_t{bytes[lane]} << shift;
    }
  }
}

#ifdef GAMESWEEP_X86
// A vector shift by 32 or more gives 0. So 1 << (option ^ base) is the option's bit if the option has the
// class and the word of `base`, and nothing otherwise.
using Words8 [[gnu::vector_size(32)]] = std::uint32_t;
using Words16 [[gnu::vector_size(64)]] = std::uint32_t;

RankWord base_of(const Marking& marking, std::size_t word) {
  RankWord base;
  for (std::size_t lane = 0; lane < block_heaps; ++lane) {
    base[lane] =
        static_cast<std::uint32_t>(marking.classes[lane % 2] | (marking.first_word + word) * word_ranks);
  }
  return base;
}

template <std::size_t Words>
struct MarkAvx2 {
  GAMESWEEP_AVX2 static void run(std::span<const Anchor> anchors, const Marking& marking) {
    Words8 base[Words];
    for (std::size_t word = 0; word < Words; ++word)
      std::memcpy(&base[word], base_of(marking, word).data(), 32);
    for (std::size_t lane = 0; lane < block_heaps; lane += 8) {
      Words8 seen[Words] = {};
      for (const Anchor anchor : anchors) {
        const auto* cells = reinterpret_cast<const __m128i*>(marking.block + lane - anchor.offset);
        const Words8 options = Words8(_mm256_cvtepu16_epi32(_mm_loadu_si128(cells))) ^ anchor.cell;
#pragma GCC unroll 8
        for (std::size_t word = 0; word < Words; ++word) {
          seen[word] |= Words8(_mm256_sllv_epi32(_mm256_set1_epi32(1), __m256i(options ^ base[word])));
        }
      }
      for (std::size_t word = 0; word < Words; ++word) {
        auto* target = reinterpret_cast<__m256i*>(&marking.words[word][lane]);
        _mm256_storeu_si256(target, _mm256_loadu_si256(target) | __m256i(seen[word]));
      }
    }
  }
};

template <std::size_t Words>
struct MarkAvx512 {
  static constexpr __mmask16 all = 0xffff;

  GAMESWEEP_AVX512 static Words16 options_of(const Cell* block, const Anchor& anchor) {
    const auto* cells = reinterpret_cast<const __m256i*>(block - anchor.offset);
    return Words16(_mm512_maskz_cvtepu16_epi32(all, _mm256_loadu_si256(cells))) ^ anchor.cell;
  }
  GAMESWEEP_AVX512 static __m512i bit(Words16 place) {
    return _mm512_maskz_sllv_epi32(all, _mm512_set1_epi32(1), __m512i(place));
  }

  // Two anchors at a time, since one instruction can OR three vectors.
  GAMESWEEP_AVX512 static void run(std::span<const Anchor> anchors, const Marking& marking) {
    Words16 base[Words];
    __m512i seen[Words];
    for (std::size_t word = 0; word < Words; ++word) {
      std::memcpy(&base[word], base_of(marking, word).data(), 64);
      seen[word] = _mm512_loadu_si512(marking.words[word].data());
    }
    const std::size_t half = (anchors.size() + 1) / 2;
    const Anchor* others = anchors.last(half).data();
    for (std::size_t index = 0; index < half; ++index) {
      const Words16 one = options_of(marking.block, anchors[index]);
      const Words16 other = options_of(marking.block, others[index]);
#pragma GCC unroll 8
      for (std::size_t word = 0; word < Words; ++word) {
        seen[word] =
            _mm512_ternarylogic_epi32(seen[word], bit(one ^ base[word]), bit(other ^ base[word]), 0xfe);
      }
    }
    for (std::size_t word = 0; word < Words; ++word)
      _mm512_storeu_si512(marking.words[word].data(), seen[word]);
  }
};

// Takes as many words in a pass as stay in registers.
template <template <std::size_t> typename Kernel>
void mark_in_passes(std::span<const Anchor> anchors, Marking marking) {
  static constexpr std::array kernels{&Kernel<1>::run, &Kernel<2>::run, &Kernel<3>::run,
                                      &Kernel<4>::run, &Kernel<5>::run, &Kernel<6>::run};
  while (!marking.words.empty()) {
    const std::size_t words = std::min(marking.words.size(), kernels.size());
    kernels[words - 1](anchors, marking);
    marking.first_word += words;
    marking.words = marking.words.subspan(words);
  }
}
#endif

// Runs of a fixed length without an exit, which the compiler vectorises.
[[gnu::always_inline]] inline bool scan_splits(const Cell* cells, std::size_t total, Cell wanted,
                                               std::size_t part) {
  constexpr std::size_t run = 256;
  for (; part + run <= total / 2; part += run) {
    const Cell* small = cells + part;
    const Cell* large = cells + total - part;
    Cell nearest = 1;
    for (std::size_t step = 0; step < run; ++step)
      nearest = std::min<Cell>(nearest, small[step] ^ *(large - step) ^ wanted);
    if (nearest == 0) return true;
  }
  for (; part <= total / 2; ++part) {
    if ((cells[part] ^ cells[total - part]) == wanted) return true;
  }
  return false;
}

#ifdef GAMESWEEP_X86
GAMESWEEP_AVX2 bool scan_splits_avx2(const Cell* cells, std::size_t total, Cell wanted, std::size_t part) {
  return scan_splits(cells, total, wanted, part);
}
GAMESWEEP_AVX512 bool scan_splits_avx512(const Cell* cells, std::size_t total, Cell wanted,
                                         std::size_t part) {
  return scan_splits(cells, total, wanted, part);
}
#endif

}  // namespace

// The vector kernels pay for every word, and the portable one does not, so it wins when the values are large.
void mark_options([[maybe_unused]] VectorLevel level, std::span<const Anchor> anchors,
                  const Marking& marking) {
#ifdef GAMESWEEP_X86
  const std::size_t words = marking.words.size();
  if (level == VectorLevel::avx512 && words <= 24) return mark_in_passes<MarkAvx512>(anchors, marking);
  if (level == VectorLevel::avx2 && words <= 12) return mark_in_passes<MarkAvx2>(anchors, marking);
#endif
  mark_portable(anchors, marking);
}

bool has_split([[maybe_unused]] VectorLevel level, const Cell* cells, std::size_t total, Cell wanted,
               std::size_t part) {
#ifdef GAMESWEEP_X86
  if (level == VectorLevel::avx512) return scan_splits_avx512(cells, total, wanted, part);
  if (level == VectorLevel::avx2) return scan_splits_avx2(cells, total, wanted, part);
#endif
  return scan_splits(cells, total, wanted, part);
}

bool has_move_to_zero(const OctalCode& code, const Cell* cells, std::size_t heap) {
  for (const std::size_t take : code.splits()) {
    const std::size_t total = heap - take;
    const std::size_t most = (total - (code.is_unequal(take) ? 1 : 0)) / 2;
    for (std::size_t part = 1; part <= most; ++part) {
      if (cells[part] == cells[total - part]) return true;
    }
  }
  return std::ranges::any_of(code.takes(), [&](auto take) { return cells[heap - take] == 0; });
}

}  // namespace gamesweep::impartial
