#pragma once

#include <memory>
#include <vector>

#include "jobs/boards/board_reader.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::jobs {

// A board, with what its map says of the game:
//
//   A . . #      `A` to `D` are the players' goals, and each `S` is a start.
//   . S . .      A saved game of Rastros has `1` and `2` for the goals, `*` for the token, and `#` for a
//   # . . B      visited cell.
struct MarkedBoard {
  std::shared_ptr<const BoardSpec> spec;  // The start and the moves of a saved game are cells of it.
  std::size_t among = 1;                  // The sweep has at least so many boards.
  std::vector<zigzag::Cell> goals;        // None, or one for each player.
  std::vector<zigzag::Cell> starts;
  std::vector<zigzag::Cell> moves;  // Of a saved game, from its one start.
  bool is_drawn = false;
  bool has_token = false;  // `*` is drawn, so this is a game under way.
};

// As `read_boards`.
void read_marked_boards(const Parameters& keys, Skips& skips, const std::function<void(MarkedBoard)>& visit);

}  // namespace gamesweep::jobs
