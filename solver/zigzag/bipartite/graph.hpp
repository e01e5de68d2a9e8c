#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "solver/core/bitboard.hpp"
#include "solver/zigzag/bipartite/adjacency.hpp"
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

  Graph(const Board& board, const Layout& layout)
      : from_ours_(rows_of(board, layout, Kind::ours)), from_theirs_(rows_of(board, layout, Kind::theirs)) {}

  static std::size_t bit_of(Place place) { return place.bit; }

  [[nodiscard]] Set theirs_beside(const Set& ours) const { return from_ours_.template beside<1>(ours); }
  [[nodiscard]] Set ours_beside(const Set& theirs) const { return from_theirs_.template beside<1>(theirs); }
  [[nodiscard]] Set ours_beside_two(const Set& theirs) const {
    return from_theirs_.template beside<2>(theirs);
  }
  [[nodiscard]] Set theirs_beside_three(const Set& ours) const { return from_ours_.template beside<3>(ours); }

  // A graph has no corners, and its independent cycles stand in for squares.
  [[nodiscard]] Outline outline(const Set& ours, const Set& theirs) const {
    int edges = 0;
    ours.for_each([&](std::size_t bit) { edges += (from_ours_.row(bit) & theirs).count(); });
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
  static std::vector<Set> rows_of(const Board& board, const Layout& layout, Kind kind) {
    std::vector<Set> rows(layout.bits);
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      if (layout.places[cell].kind != kind) continue;
      for (const Cell next : board.adjacent[cell])
        rows[layout.places[cell].bit].set(layout.places[index(next)].bit);
    }
    return rows;
  }

  static Set mates(const std::array<Index, bits>& mate, const Set& cells) {
    Set result;
    cells.for_each([&](std::size_t bit) { result.set(mate[bit]); });
    return result;
  }

  Adjacency<Words> from_ours_;
  Adjacency<Words> from_theirs_;
};

}  // namespace gamesweep::zigzag::bipartite
