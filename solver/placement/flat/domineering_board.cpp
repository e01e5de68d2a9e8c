#include "solver/placement/flat/domineering_board.hpp"

#include <algorithm>

#include "solver/placement/flat/domineering_bound.hpp"

namespace gamesweep::placement {
namespace {

template <typename Word>
void copy_lanes(const Word& word, Ratings& ratings, std::size_t first) {
  for (std::size_t lane = 0; lane < lane_count<Word>; ++lane)
    ratings[first + lane] = static_cast<int>(word[lane]);
}

// The most moves that the player could make, and those of them that are safe.
template <Axis Own, typename Word>
Word promise(const Frame<2>& frame, const Bitboard<2, Word>& free) {
  const DominoSide<Own, Word> side(frame);
  return side.count(frame.every_other<Own, 3>(side.dominoes_in(free))) +
         side.count(side.apart(side.dominoes_in(free - side.beside(free))));
}

}  // namespace

// A player who keeps to fixed habits meets the same positions again. These are to leave whole dominoes to the
// ends of the board, and a single row to its side.
DomineeringBoard::DomineeringBoard(const MoveGraph& graph, const FlatLayout& layout,
                                   const SearchOptions& options)
    : FlatBoard(graph, layout, options), along_(layout.kind().lines_are_rows ? Player::right : Player::left) {
  for (std::size_t move = 0; move < habits_.size(); ++move) {
    const std::size_t place = Frame<2>::place_of(move % Frame<2>::places);
    std::array at{static_cast<int>(place % frame_.pitch()), static_cast<int>(place / frame_.pitch())};
    std::array size{static_cast<int>(layout.line_length()), static_cast<int>(layout.lines())};
    if (move >= Frame<2>::places) {
      std::ranges::reverse(at);
      std::ranges::reverse(size);
    }
    const int to_end = std::min(at[0], size[0] - 2 - at[0]);
    const int to_side = std::min(at[1], size[1] - 1 - at[1]);
    habits_[move] = 8 * (to_side % 2) - 4 * (to_end % 2) - 2 * to_side - to_end + options.whim(move);
  }
}

// A move is dominated by the one that lies a cell further on, if that reaches the last free cell and the cell
// that it spares is of no use to the opponent: it leaves the mover no fewer moves, and the opponent no more.
template <Axis Own>
auto DomineeringBoard::moves_along(const Set& position) const -> Moves {
  const DominoSide<Own, std::uint64_t> side(frame_);
  Set dominoes = side.dominoes_in(position);
  const Set sheltered = position - side.beside(position);
  if (prunes_) {
    const Set above_last = dominoes & side.up(dominoes - side.up(dominoes)) & sheltered;
    const Set tops = dominoes - side.down(dominoes) - above_last;
    dominoes -= above_last | (side.down(tops) & side.up(sheltered));
  }
  // Those that do most harm are the likeliest to win by counting.
  const Set vital = side.vital(position);
  const Set harmful = dominoes & side.dominoes_in(vital | sheltered) & (vital | side.up(vital));
  Moves moves;
  add_dominoes<Own>(harmful, moves);
  add_dominoes<Own>(dominoes - harmful, moves);
  return moves;
}

auto DomineeringBoard::moves(const Set& position, Player player) const -> Moves {
  return player == along_ ? moves_along<Axis::along>(position) : moves_along<Axis::across>(position);
}

Margins DomineeringBoard::margins_after(const Set& position, Batch moves, Player player) const {
  if (!prunes_) return Margins::unknown();
  Margins margins;
  in_lanes(level_, [&]<typename Word>(std::type_identity<Word>) {
    for (std::size_t first = 0; first < moves.size(); first += lane_count<Word>) {
      const auto note = [&](const auto& bound) {
        copy_lanes(bound.margin(false), margins.second, first);
        copy_lanes(bound.margin(true) - 1, margins.first, first);
      };
      const Cells<Word> free = after_each<Word>(position, moves, first);
      player == along_ ? note(DomineeringBound<Axis::along, Word>(frame_, free))
                       : note(DomineeringBound<Axis::across, Word>(frame_, free));
    }
  });
  return margins;
}

Ratings DomineeringBoard::leads_after(const Set& position, Batch moves, Player mover) const {
  Ratings leads{};
  in_lanes(level_, [&]<typename Word>(std::type_identity<Word>) {
    for (std::size_t first = 0; first < moves.size(); first += lane_count<Word>) {
      const Cells<Word> free = after_each<Word>(position, moves, first);
      const Word lead = (promise<Axis::along>(frame_, free) - promise<Axis::across>(frame_, free)) * 64;
      copy_lanes(mover == along_ ? lead : -lead, leads, first);
    }
  });
  for (std::size_t lane = 0; lane < moves.size(); ++lane) leads[lane] += habits_[moves[lane]];
  return leads;
}

}  // namespace gamesweep::placement
