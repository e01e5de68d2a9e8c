#pragma once

#include <array>

#include "solver/placement/flat/domino_side.hpp"

namespace gamesweep::placement {

// How far ahead one player is sure to end, by counting. It follows Bullock's "Domineering: Solving Large
// Combinatorial Search Spaces" in kind, and docs/reference/board-search.md has the proof.
//
// *Tokens* are cells such that each of the opponent's moves covers one, so he has at most that many moves.
// The player sets aside *safe* dominoes, which he cannot touch, and *claims*, of which he can spoil only one
// at a time. A claim's *worth* is the moves that she gains by taking it, plus the tokens that she covers.
// Taking the best in turn, she gets every second claim.
template <Axis Own, typename Word>
class DomineeringBound : DominoSide<Own, Word> {
  using Side = DominoSide<Own, Word>;
  using Side::apart, Side::beside, Side::cells_of, Side::count, Side::dominoes_in;
  using Side::down, Side::left, Side::right, Side::up;
  using typename Side::Cells;

 public:
  DomineeringBound(const Frame<2>& frame, const Cells& free) : Side(frame), rest_(free & beside(free)) {
    const Cells sheltered = free - rest_;
    const Cells safe = apart(dominoes_in(sheltered));
    spare_ = sheltered - cells_of(safe);
    claim_walls();

    // The order is that of the worth for the room taken.
    vital_ = Side::vital(rest_);
    claim_ends(vital_);
    claims_[3] = count(claim_dominoes(dominoes_in(vital_)));
    claims_[2] = count(claim_dominoes(vital_ | up(vital_)));
    // A safe domino may be moved by a cell, to cover a token.
    claims_[1] = count(claim_cells((up(safe) | down(down(safe))) & vital_));
    claim_ends(rest_);
    claims_[1] += count(claim_dominoes(rest_));

    const Cells tokens = claimed_ & vital_;
    sure_ += count(safe) - count(tokens) - count(Side::most_level_dominoes(rest_ - tokens));
    count_ends();
  }

  // Her moves less his, if she moves first or second. It may be negative, as a two's complement.
  [[nodiscard]] Word margin(bool is_first) const {
    Word margin = sure_;
    Word as_good{};
    for (std::size_t worth = claims_.size() - 1; worth > 0; --worth) {
      as_good += claims_[worth];
      margin += (as_good + (is_first ? 1U : 0U)) >> 1U;
    }
    return margin;
  }

 private:
  // A domino in the second cells of two runs covers two tokens, and makes a safe domino of their first cells.
  // In runs of three it makes two.
  void claim_walls() {
    const Cells ends = rest_ - left(rest_);
    const Cells at_left = apart(dominoes_in(right(rest_ - right(rest_))));
    const Cells at_both = at_left & dominoes_in(left(ends));
    Cells tokens = cells_of(at_left);
    rest_ -= tokens | left(tokens) | right(cells_of(at_both));
    const Cells at_right = apart(dominoes_in((left(ends & rest_) & rest_) - beside(tokens)));
    tokens |= cells_of(at_right);
    rest_ -= tokens | right(cells_of(at_right));
    open_ = rest_ - beside(tokens);
    claims_[5] = count(at_both);
    claims_[4] = count((at_left | at_right) - at_both);
    sure_ = -2 * (claims_[4] + claims_[5]);
  }

  // No cell of a claim may lie beside one of another.
  void reserve(const Cells& cells) {
    claimed_ |= cells;
    open_ -= cells | beside(cells);
  }
  Cells claim_cells(Cells cells) {
    cells &= open_;
    cells -= right(cells);
    reserve(cells);
    return cells;
  }
  Cells claim_dominoes(Cells dominoes) {
    dominoes = apart(dominoes & dominoes_in(open_));
    const Cells crowded = right(cells_of(dominoes));
    dominoes -= crowded | up(crowded);
    reserve(cells_of(dominoes));
    return dominoes;
  }

  // An *end* is a cell that makes a domino with a spare one above or below it.
  void claim_ends(const Cells& allowed) {
    const Cells ends = claim_cells((down(spare_ - with_lower_) | up(spare_ - with_upper_)) & allowed);
    const Cells above = (up(ends) & spare_) - with_lower_;
    with_lower_ |= above;
    with_upper_ |= down(ends - down(above)) & spare_;
  }
  // A spare cell with both ends is sure to give the lesser worth: if he spoils one, she takes the other.
  void count_ends() {
    const Cells lower = with_lower_ & up(vital_);
    const Cells upper = with_upper_ & down(vital_);
    const Cells forks = with_lower_ & with_upper_;
    sure_ += count(forks) + count(lower & upper);
    claims_[2] += count((lower | upper) - forks);
    claims_[1] += count((with_lower_ ^ with_upper_) - lower - upper);
  }

  Cells rest_;     // The cells that the opponent can cover, but for those of `claim_walls`.
  Cells vital_;    // Those of them that become tokens if they are claimed.
  Cells claimed_;  // Those of them that are.
  Cells open_;     // Those of them that can still be.
  Cells spare_;    // The cells that he cannot cover, and no safe domino does.
  Cells with_lower_;
  Cells with_upper_;
  Word sure_{};
  std::array<Word, 6> claims_{};  // How many have each worth.
};

}  // namespace gamesweep::placement
