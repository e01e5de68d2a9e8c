#pragma once

#include <array>

#include "solver/placement/flat/flat_board.hpp"

namespace gamesweep::placement {

// Flat Domineering, with bounds of its own.
class DomineeringBoard : public FlatBoard<2> {
 public:
  DomineeringBoard(const MoveGraph& graph, const FlatLayout& layout, const SearchOptions& options);

  [[nodiscard]] Moves moves(const Set& position, Player player) const;
  [[nodiscard]] Set after(const Set& position, MoveNumber move) const {
    const Set rest = position - taken_[move];
    return rest & frame_.neighbours(rest);
  }
  [[nodiscard]] Margins margins_after(const Set& position, Batch moves, Player player) const;
  [[nodiscard]] Ratings leads_after(const Set& position, Batch moves, Player mover) const;

 private:
  template <Axis Own>
  [[nodiscard]] Moves moves_along(const Set& position) const;

  std::array<int, Moves::capacity> habits_{};  // What decides between moves that seem as good.
  Player along_;                               // Whose dominoes lie along the lines.
};

}  // namespace gamesweep::placement
