#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "solver/core/bitboard.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::zigzag {

// Any board as bitboards, with cell n in bit n. The edges are grouped by the difference of their ends, so a
// lattice's are crossed all at once by a few masked shifts. On a hex board with four columns:
//
//   0 - 1 - 2 - 3      difference 1: from every column but the last
//   | \ | \ | \ |      difference 4: from every row but the last
//   4 - 5 - 6 - 7      difference 5: from every cell that has both of those
template <std::size_t Words>
class BitGraph {
 public:
  using Bits = Bitboard<Words>;

  explicit BitGraph(const Board& board) {
    assert(board.size() <= Bits::capacity);
    std::map<std::size_t, Bits> lower_ends;
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      cells_.set(cell);
      neighbours_.push_back(bits_of(board.adjacent[cell]));
      for (const Cell next : board.adjacent[cell]) {
        if (index(next) > cell) lower_ends[index(next) - cell].set(cell);
      }
    }
    shifted_ = lower_ends.size() <= shifts_.size() && (lower_ends.empty() || lower_ends.rbegin()->first < 64);
    if (!shifted_) return;
    std::ranges::transform(lower_ends, shifts_.begin(), [](const auto& entry) {
      return Shift{entry.second, static_cast<unsigned>(entry.first)};
    });
  }

  static Bits bits_of(std::span<const Cell> cells) {
    Bits bits;
    for (const Cell cell : cells) bits.set(index(cell));
    return bits;
  }

  [[nodiscard]] const Bits& cells() const { return cells_; }
  [[nodiscard]] const Bits& neighbours(std::size_t cell) const { return neighbours_[cell]; }

  // The neighbours of any of the cells.
  [[nodiscard]] Bits around(const Bits& cells) const {
    if constexpr (Words > 4)
      return around_in_one_copy(cells);
    else
      return around_inline(cells);
  }

  // Entry n holds the cells with more than n neighbours among `cells`.
  template <std::size_t Levels>
  [[nodiscard]] std::array<Bits, Levels> crowding(const Bits& cells) const {
    std::array<Bits, Levels> above{};
    for_each_step(cells, [&](const Bits& reached) {
#pragma GCC unroll 4
      for (std::size_t level = Levels - 1; level > 0; --level) above[level] |= above[level - 1] & reached;
      above[0] |= reached;
    });
    return above;
  }

  // The cells of `within` that are joined to `seeds`, which lie in it.
  [[nodiscard]] Bits flood(const Bits& seeds, const Bits& within) const {
    assert((seeds - within).none());
    Bits rest = within - seeds;
    for (Bits front = seeds; front.any(); rest ^= front) front = around(front) & rest;
    return within - rest;
  }

  // Keeps what lies on a walk that begins in `front`, which is part of `first`, and then steps into `second`
  // and `first` by turns.
  void keep_walks(Bits front, Bits& first, Bits& second) const {
    assert((front - first).none());
    Bits first_rest = first - front;
    Bits second_rest = second;
    while (front.any() && (first_rest | second_rest).any()) {
      front = around(front) & second_rest;
      second_rest ^= front;
      front = around(front) & first_rest;
      first_rest ^= front;
    }
    first ^= first_rest;
    second ^= second_rest;
  }

  // Among the `present` cells, two neighbours u and v are a *detour* if each other neighbour of u touches
  // each other neighbour of v. If being stuck loses and both are open to both players, the winner of the game
  // without them answers u with v and v with u. The loser's next move is then one that was possible before,
  // so the detour changes nothing.
  //
  // The lowest of the `candidates` that makes one with `cell`. It is fastest if `cell` has few neighbours.
  [[nodiscard]] std::optional<std::size_t> detour_partner(std::size_t cell, const Bits& candidates,
                                                          const Bits& present) const {
    for (Bits partners = neighbours(cell) & candidates; partners.any();) {
      const std::size_t partner = partners.lowest();
      if (is_detour(cell, partner, present)) return partner;
      partners -= Bits::single(partner);
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_detour(std::size_t one, std::size_t another, const Bits& present) const {
    assert(neighbours(one).test(another));
    const Bits others = present - Bits::single(one) - Bits::single(another);
    const Bits beyond = neighbours(another) & others;
    Bits apart;
    (neighbours(one) & others).for_each([&](std::size_t near) {
      apart |= beyond - neighbours(near) - Bits::single(near);
    });
    return apart.none();
  }

 private:
  struct Shift {
    Bits lower_ends;
    unsigned places = 0;
  };

  [[nodiscard, gnu::always_inline]] Bits around_inline(const Bits& cells) const {
    Bits result;
    for_each_step(cells, [&](const Bits& reached) { result |= reached; });
    return result;
  }
  // On a wide board this is so long that a call costs nothing, and each copy is slow to compile.
  [[nodiscard, gnu::noinline]] Bits around_in_one_copy(const Bits& cells) const {
    return around_inline(cells);
  }

  // Crosses each edge from `cells` exactly once.
  template <typename Visit>
  [[gnu::always_inline]] void for_each_step(const Bits& cells, Visit visit) const {
    if (!shifted_) {
      cells.for_each([&](std::size_t cell) { visit(neighbours_[cell]); });
      return;
    }
#pragma GCC unroll 4
    for (const auto& [ends, places] : shifts_) {
      if (Words > 1 && places == 0) break;  // In one word, an empty shift costs less than this test.
      visit((cells & ends).short_up(places));
      visit(cells.short_down(places) & ends);
    }
  }

  Bits cells_;
  std::vector<Bits> neighbours_;
  // Enough for every plane grid, and four dimensions. Other boards cross their edges cell by cell.
  std::array<Shift, 4> shifts_{};
  bool shifted_ = false;
};

template <std::size_t Words>
bool has_several(const Bitboard<Words>& cells) {
  unsigned at_least = 0;
  for (const std::uint64_t word : cells.words)
    at_least += (word != 0 ? 1U : 0U) + ((word & (word - 1)) != 0 ? 1U : 0U);
  return at_least > 1;
}

// A table key is a set of cells with a tag in its top bits: the token, the player to move and the question.
inline constexpr unsigned tag_bits = 28;

template <std::size_t Words>
using TaggedKey = std::array<std::uint64_t, std::max<std::size_t>(Words, 2)>;

template <std::size_t Words>
TaggedKey<Words> tagged(const Bitboard<Words>& cells, std::uint32_t tag) {
  TaggedKey<Words> key{};
  std::ranges::copy(cells.words, key.begin());
  assert(tag >> tag_bits == 0 && key.back() >> (64 - tag_bits) == 0);
  key.back() |= std::uint64_t{tag} << (64 - tag_bits);
  return key;
}

inline constexpr std::size_t widest_words = max_searched_cells / 64 + 1;

// Calls `make.template operator()<Words>()` with the narrowest width that has room for the cells and a tag.
template <typename Make>
auto with_width(const Board& board, Make make) {
  const auto fits = [&](std::size_t words) { return board.size() + tag_bits <= 64 * words; };
  if (board.size() <= 64) return make.template operator()<1>();
  if (fits(2)) return make.template operator()<2>();
  if (fits(4)) return make.template operator()<4>();
  if (board.size() > max_searched_cells) throw std::invalid_argument("the board is too large to search");
  return make.template operator()<widest_words>();
}

}  // namespace gamesweep::zigzag
