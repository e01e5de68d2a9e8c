#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "solver/placement/board.hpp"
#include "solver/placement/likeness.hpp"
#include "solver/placement/search_options.hpp"
#include "solver/placement/shared_tables.hpp"

namespace gamesweep::placement {

// Arc Kayles on a graph whose cells fit in one word. A position is the set of cells that some move can still
// take, which are fewer than the moves and have fewer neighbours. It is simplified by the rules of flat Cram,
// and `FlatBoard` has their reasons. A move is 64 times its first cell, plus its second.
class ArcBoard {
 public:
  using Set = Bitboard<1>;
  using Moves = MoveList<most_moves>;
  static constexpr bool is_graph = false;
  static constexpr bool has_quick_likeness = false;

  [[nodiscard]] static bool suits(const MoveGraph& game);
  ArcBoard(const MoveGraph& game, SharedTables<1>& tables, const SearchOptions& options);

  [[nodiscard]] Set position_of(const MoveSet& moves) const;
  [[nodiscard]] auto key(const Set& position) const { return graph_->key(position); }
  Set take_component(Set& position) const;
  unsigned split_after(const Set& position, Batch moves, std::vector<Part<Set>>& parts) const;

  [[nodiscard]] bool has_likeness() const { return prunes_; }
  [[nodiscard]] Likeness<1> likeness(const decltype(Set::words)& key) const { return {graphs_, key}; }
  [[nodiscard]] VectorLevel level() const { return level_; }

  [[nodiscard]] bool is_mirrored(const Set& position) const;
  [[nodiscard]] Moves moves(const Set& position, Player player) const;
  [[nodiscard]] int remoteness(MoveNumber move) const {
    return remoteness_[move / 64] + remoteness_[move % 64];
  }
  [[nodiscard]] static int cost(const Set& component) { return 8 * component.count(); }

 private:
  static constexpr std::size_t most_cells = Conflicts<1>::most_moves;
  using Neighbours = std::array<Set, most_cells>;

  // See `MoveGraph::Mirror`.
  struct Mirror {
    std::array<std::uint8_t, most_cells> images{};
    Neighbours unpaired{};  // The other cell of each such move.
  };

  // The neighbours of any of them.
  [[nodiscard]] Set beside(const Set& cells) const;
  [[nodiscard]] Set without_spare_cells(Set cells, const Set& leaves, const Set& stems) const;
  void add_parts(Set cells, Set corners, std::uint32_t lane, std::vector<Part<Set>>& parts) const;

  const Conflicts<1>* graph_ = nullptr;     // Of the cells: neighbours conflict.
  const std::deque<Conflicts<1>>& graphs_;  // Of all that share its tables, by their numbers.
  VectorLevel level_ = vector_level();
  bool prunes_;
  std::vector<Set> cells_;  // Of each move of the game.
  Neighbours neighbours_{};
  std::array<std::array<Set, 256>, most_cells / 8> beside_{};  // For each byte of a set, and its value.
  std::array<int, most_cells> remoteness_{};
  std::vector<Mirror> mirrors_;
};

}  // namespace gamesweep::placement
