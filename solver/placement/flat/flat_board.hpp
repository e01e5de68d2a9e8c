#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "solver/placement/board.hpp"
#include "solver/placement/flat/flat_likeness.hpp"
#include "solver/placement/flat/layout.hpp"
#include "solver/placement/search_options.hpp"

namespace gamesweep::placement {

// A flat game, whose position is the set of cells that some move can still take. A move is the bit of its
// first cell, plus `Frame::places` for a domino that lies across the lines.
template <std::size_t Words>
class FlatBoard {
 public:
  using Set = Bitboard<Words>;
  using Moves = MoveList<2 * Frame<Words>::places>;
  static constexpr bool is_graph = false;

  FlatBoard(const MoveGraph& graph, const FlatLayout& layout, const SearchOptions& options);

  [[nodiscard]] Set position_of(const MoveSet& moves) const;
  [[nodiscard]] decltype(Set::words) key(const Set& position) const { return frame_.shape(position).words; }
  Set take_component(Set& position) const { return frame_.take_component(position); }
  unsigned split_after(const Set& position, Batch moves, std::vector<Part<Set>>& parts) const;

  // Too few components of the other games are alike to pay for the search.
  [[nodiscard]] bool has_likeness() const { return prunes_ && rule_ == FlatGame::Rule::cram; }
  [[nodiscard]] FlatLikeness<Words> likeness(const decltype(Set::words)& key) const {
    return {frame_, {key}};
  }
  [[nodiscard]] VectorLevel level() const { return level_; }

  [[nodiscard]] bool is_mirrored(const Set& position) const;

 protected:
  template <typename Word>
  using Cells = Bitboard<Words, Word>;

  // The one whose cells are at these places.
  static std::size_t move_on(std::size_t first, std::size_t last) {
    return Frame<Words>::bit_of(first) + (last - first > 1 ? Frame<Words>::places : 0);
  }
  // What moves leave, from the one at `first` on. Spare lanes are empty.
  template <typename Word>
  [[nodiscard]] Cells<Word> after_each(const Set& position, Batch moves, std::size_t first) const {
    Cells<Word> left;
    for (std::size_t lane = 0; lane < lane_count<Word>; ++lane) {
      const Set& taken = first + lane < moves.size() ? taken_[moves[first + lane]] : position;
      for (std::size_t i = 0; i < Words; ++i) left.words[i][lane] = position.words[i] & ~taken.words[i];
    }
    return left;
  }
  template <Axis Way>
  static void add_dominoes(const Set& firsts, Moves& moves) {
    firsts.for_each(
        [&](std::size_t bit) { moves.push_back(bit + (Way == Axis::across ? Frame<Words>::places : 0)); });
  }

  Frame<Words> frame_;
  VectorLevel level_ = vector_level();
  bool prunes_;
  FlatGame::Rule rule_;
  std::array<Set, Moves::capacity> taken_;  // By each move.

 private:
  template <typename Word>
  [[nodiscard]] Cells<Word> without_spare_cells(const Cells<Word>& cells) const;
  template <typename Word>
  [[nodiscard]] Cells<Word> cut_links(const Cells<Word>& cells) const;
  template <typename Word>
  unsigned split(Cells<Word> cells, std::size_t first_lane, std::vector<Part<Set>>& parts) const;

  std::vector<Set> cells_;  // Of each move of the graph.
};

extern template class FlatBoard<1>;
extern template class FlatBoard<2>;

}  // namespace gamesweep::placement
