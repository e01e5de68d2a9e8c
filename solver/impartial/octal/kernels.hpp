#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/core/vector_level.hpp"
#include "solver/impartial/octal/sparse_space.hpp"

// The inner loops of octal games. They work on a block of consecutive heaps, one in each lane.
namespace gamesweep::impartial {

inline constexpr std::size_t block_heaps = 16;
inline constexpr std::size_t word_ranks = 32;

// Word w of a block has, in each heap's lane, one bit for each rank from 32 w to 32 w + 31.
using RankWord = std::array<std::uint32_t, block_heaps>;

// One move that every heap h has: it leaves the heap h - offset, beside a fixed part with the value `cell`.
// So consecutive heaps read consecutive cells, and no gather is needed.
struct Anchor {
  std::uint32_t offset = 0;
  std::uint32_t cell = 0;
};

struct Marking {
  const Cell* block = nullptr;    // The cell of the block's first heap, within the sequence.
  std::array<Cell, 2> classes{};  // The class to mark in even lanes, and in odd ones.
  std::size_t first_word = 0;
  std::span<RankWord> words;  // From `first_word` on.
};

// Sets the bit of each option that the anchors give, if it has the wanted class and a rank within the words.
void mark_options(VectorLevel level, std::span<const Anchor> anchors, const Marking& marking);

// Whether cells[a] ^ cells[total - a] == wanted for some a from `part` to total / 2.
bool has_split(VectorLevel level, const Cell* cells, std::size_t total, Cell wanted, std::size_t part = 1);

// Whether a heap above the code's largest take has a move to the value 0. Anchors and `has_split` also count
// a split into equal heaps, which always has that value, so a code that forbids one asks this instead.
bool has_move_to_zero(const OctalCode& code, const Cell* cells, std::size_t heap);

}  // namespace gamesweep::impartial
