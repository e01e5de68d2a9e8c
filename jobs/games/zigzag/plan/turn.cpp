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

// Each move leaves one `#` behind. Around an `S` they may as well be holes, so there `to_move` is believed.
void compare_with_drawing(const Parameters& keys, const MarkedBoard& board, Side opener) {
  if (board.marks().starts.size() != 1 || keys.has("start")) return;
  const zigzag::Lattice& lattice = board.spec->lattice();
  const bool stated = keys.has("to_move");
  const Side drawn = mover_after(lattice.holes.size());
  if (drawn == opener) return;
  if (!board.marks().has_token && (stated || !holes_lead_to(lattice, board.marks().starts.front()))) return;
  keys["board"].warn(fmt::format(
      "{} is taken to move, but if each `#` was visited, then after {} it is {}'s turn. {}",
      side_letter(opener), counted(lattice.holes.size(), "move"), side_letter(drawn),
      stated ? "If some are holes, draw the token as `S`" : "Say which with `to_move: a` or `to_move: b`"));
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
  if (movers.empty()) movers = {Side::a};
  if (board.drawn && movers.size() == 1 && keys["players"].integer() == 2)
    compare_with_drawing(keys, board, movers.front());
  return movers;
}

}  // namespace gamesweep::jobs
