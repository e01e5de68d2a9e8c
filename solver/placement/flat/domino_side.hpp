#pragma once

#include "solver/placement/flat/frame.hpp"

namespace gamesweep::placement {

// A Domineering board as one player sees it, whose dominoes lie along `Own`. Words are those of Left, who
// plays upright: the opponent's dominoes lie in *rows*, and a *run* is a row's free cells between two taken
// ones. A set of the player's dominoes is held as their top cells.
template <Axis Own, typename Word>
class DominoSide {
 public:
  using Cells = Bitboard<2, Word>;

  explicit DominoSide(const Frame<2>& frame) : frame_(frame) {}

  [[nodiscard]] Cells down(const Cells& cells) const { return frame_.on<Own>(cells); }
  [[nodiscard]] Cells up(const Cells& cells) const { return frame_.back<Own>(cells); }
  [[nodiscard]] Cells right(const Cells& cells) const { return frame_.on<other(Own)>(cells); }
  [[nodiscard]] Cells left(const Cells& cells) const { return frame_.back<other(Own)>(cells); }
  [[nodiscard]] Cells beside(const Cells& cells) const { return frame_.beside<other(Own)>(cells); }

  [[nodiscard]] Cells dominoes_in(const Cells& cells) const { return frame_.pairs<Own>(cells); }
  [[nodiscard]] Cells cells_of(const Cells& dominoes) const { return dominoes | down(dominoes); }
  // Some that do not overlap.
  [[nodiscard]] Cells apart(const Cells& dominoes) const { return frame_.every_other<Own, 2>(dominoes); }
  // The left cells of as many of the opponent's dominoes as fit, laid from the left.
  [[nodiscard]] Cells most_level_dominoes(const Cells& cells) const {
    return frame_.every_other<other(Own), 5>(cells & left(cells));
  }
  // The cells that cost the opponent one of those: all of an even run, and every second one of an odd run.
  [[nodiscard]] Cells vital(const Cells& cells) const {
    const Cells from_right = frame_.every_other_backwards<other(Own), 5>(cells & left(cells));
    return right(most_level_dominoes(cells)) | from_right;
  }
  static Word count(const Cells& cells) { return Frame<2>::count(cells); }

 private:
  const Frame<2>& frame_;
};

}  // namespace gamesweep::placement
