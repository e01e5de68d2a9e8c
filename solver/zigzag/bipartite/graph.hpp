#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "solver/core/bitboard.hpp"
#include "solver/zigzag/bipartite/layout.hpp"

namespace gamesweep::zigzag::bipartite {

// The geometry of any bipartite graph, with the operations of `Plane` done cell by cell.
template <std::size_t Words>
class Graph {
  using Index = std::conditional_t<Words <= 4, std::uint8_t, std::uint16_t>;

 public:
  static constexpr std::size_t bits = 64 * Words;
  static constexpr std::size_t key_words = 3 * Words + 1;

  using Set = Bitboard<Words>;
  using Key = std::array<std::uint64_t, key_words>;

  struct Matching {
    std::array<Index, bits> of_ours{};
    std::array<Index, bits> of_theirs{};
  };

  Graph(const Board& board, const Layout& layout) : beside_ours_(layout.bits), beside_theirs_(layout.bits) {
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      const Place place = layout.places[cell];
      Set& row = (place.kind == Kind::ours ? beside_ours_ : beside_theirs_)[place.bit];
      for (const Cell next : board.adjacent[cell]) row.set(layout.places[index(next)].bit);
    }
  }

  static std::size_t bit_of(Place place) { return place.bit; }

  [[nodiscard]] Set theirs_beside(const Set& ours) const { return beside_one(beside_ours_, ours); }
  [[nodiscard]] Set ours_beside(const Set& theirs) const { return beside_one(beside_theirs_, theirs); }
  [[nodiscard]] Set ours_beside_two(const Set& theirs) const { return beside_two(beside_theirs_, theirs); }

  // A graph has no corners, and its independent cycles stand in for squares.
  [[nodiscard]] Outline outline(const Set& ours, const Set& theirs) const {
    int edges = 0;
    ours.for_each([&](std::size_t bit) { edges += (beside_ours_[bit] & theirs).count(); });
    return {.squares = edges - ours.count() - theirs.count() + 1};
  }

  // The cells must be matched.
  static Set mates_of_theirs(const Matching& matching, const Set& theirs) {
    return mates(matching.of_theirs, theirs);
  }
  static Set mates_of_ours(const Matching& matching, const Set& ours) {
    return mates(matching.of_ours, ours);
  }

  static void pair(Matching& matching, const Set& our_cell, const Set& their_cell) {
    assert(our_cell.count() == 1 && their_cell.count() == 1);
    // An empty set would give `bits`, and the compiler cannot tell that there is none.
    const std::size_t ours = std::min(our_cell.lowest(), bits - 1);
    const std::size_t theirs = std::min(their_cell.lowest(), bits - 1);
    matching.of_ours[ours] = static_cast<Index>(theirs);
    matching.of_theirs[theirs] = static_cast<Index>(ours);
  }

  static Key pack(const std::array<Set, 3>& sets, std::uint64_t tag) {
    Key key{};
    for (std::size_t i = 0; i < 3 * Words; ++i) key[i] = sets[i / Words].words[i % Words];
    key.back() = tag;
    return key;
  }

 private:
  static Set beside_one(const std::vector<Set>& rows, const Set& cells) {
    Set once;
    cells.for_each([&](std::size_t bit) { once |= rows[bit]; });
    return once;
  }

  static Set beside_two(const std::vector<Set>& rows, const Set& cells) {
    Set once;
    Set twice;
    cells.for_each([&](std::size_t bit) {
      twice |= once & rows[bit];
      once |= rows[bit];
    });
    return twice;
  }

  static Set mates(const std::array<Index, bits>& mate, const Set& cells) {
    Set result;
    cells.for_each([&](std::size_t bit) { result.set(mate[bit]); });
    return result;
  }

  std::vector<Set> beside_ours_;
  std::vector<Set> beside_theirs_;
};

}  // namespace gamesweep::zigzag::bipartite
