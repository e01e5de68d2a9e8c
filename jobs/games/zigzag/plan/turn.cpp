#include "jobs/games/zigzag/plan/turn.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

using zigzag::Side;

Side mover_after(std::size_t moves) { return moves % 2 == 0 ? Side::a : Side::b; }
char side_letter(Side side) { return side == Side::a ? 'A' : 'B'; }

// Whether the holes hang together with the cell, as those that the token has left behind would.
bool holes_lead_to(const zigzag::Lattice& lattice, zigzag::Cell token) {
  if (zigzag::cell_count(lattice.shape) > zigzag::max_searched_cells) return false;
  zigzag::Lattice trail = lattice;
  trail.holes.clear();
  for (std::size_t number = 0; number < zigzag::cell_count(lattice.shape); ++number) {
    const zigzag::Cell cell = zigzag::cell_at(number);
    if (cell != token && !std::ranges::binary_search(lattice.holes, cell)) trail.holes.push_back(cell);
  }
  const std::vector<int> distances = distances_from(trail.board(), token);
  return std::ranges::none_of(
      lattice.holes, [&](zigzag::Cell hole) { return distances[index(hole)] == zigzag::unreachable; });
}

// Each move leaves one `#` behind, but a `#` may as well be a hole. So a drawing that may show another player
// to move needs `to_move`.
void refuse_doubtful_turn(const Parameters& keys, const MarkedBoard& board) {
  if (board.marks().starts.size() != 1 || keys.has("start")) return;
  const auto players = static_cast<std::size_t>(keys["players"].integer());
  const std::size_t moves = board.spec->holes().size();
  if (moves % players == 0) return;
  if (!board.marks().has_token &&
      (players > 2 || !holes_lead_to(board.spec->lattice(), board.marks().starts.front())))
    return;
  keys["board"].fail(
      fmt::format("it is A's turn if the game begins here, but if each `#` was visited, then after {} it is "
                  "{}'s turn. {}",
                  counted(moves, "move"), static_cast<char>('A' + moves % players),
                  players == 2 ? "Say which with `to_move: a` or `to_move: b`"
                               : "Letter the goals from the player to move, and draw the token as `S`"));
}

}  // namespace

std::vector<Side> openers_on(const Parameters& keys, const MarkedBoard& board, std::size_t moves) {
  std::vector<Side> movers;
  if (keys.has("to_move")) {
    for (const std::size_t side : keys["to_move"].choices({"a", "b"}))
      movers.push_back(static_cast<Side>(side));
  }
  if (!board.marks().moves.empty() || (moves > 0 && !board.drawn)) {
    if (!movers.empty() && movers != std::vector{mover_after(moves)}) {
      keys["to_move"].fail(fmt::format("A made the first of {}, so it is {}'s turn", counted(moves, "move"),
                                       side_letter(mover_after(moves))));
    }
    return {Side::a};
  }
  if (board.spec->is_endless() && !keys["to_move"].is("a"))
    keys["to_move"].fail("with `cols: all`, A moves first: exchange the goals instead");
  if (!movers.empty()) return movers;
  if (board.drawn) refuse_doubtful_turn(keys, board);
  return {Side::a};
}

}  // namespace gamesweep::jobs
