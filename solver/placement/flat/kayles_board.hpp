#pragma once

#include <array>
#include <cstddef>

#include "solver/placement/flat/flat_board.hpp"

namespace gamesweep::placement {

// Flat Cram, which is Arc Kayles, and flat Node Kayles.
template <std::size_t Words>
class KaylesBoard : public FlatBoard<Words> {
  using Flat = FlatBoard<Words>;

 public:
  using typename Flat::Moves, typename Flat::Set;
  static constexpr bool has_quick_likeness = true;

  KaylesBoard(const MoveGraph& graph, const FlatLayout& layout, const SearchOptions& options);

  [[nodiscard]] Moves moves(const Set& position, Player player) const;
  [[nodiscard]] int remoteness(MoveNumber move) const { return remoteness_[move]; }

  // The weights gave the fewest nodes on boards of about 40 cells.
  [[nodiscard]] int cost(const Set& component) const {
    const Set along = frame_.template pairs<Axis::along>(component);
    const int across = frame_.template pairs<Axis::across>(component).count();
    if (rule_ != FlatGame::Rule::cram) return 8 * component.count() + 2 * (along.count() + across);
    const int squares = frame_.template pairs<Axis::across>(along).count();
    const int leaves = frame_.leaves(component).count();
    return (9 * component.count() + 8 * along.count() + 3 * across - 7 * (squares + leaves)) / 2;
  }

 private:
  using Flat::frame_, Flat::rule_;

  std::array<int, Moves::capacity> remoteness_{};
  Set middle_;  // The first cells of the moves in the middle third of the lines.
};

extern template class KaylesBoard<1>;
extern template class KaylesBoard<2>;

}  // namespace gamesweep::placement
