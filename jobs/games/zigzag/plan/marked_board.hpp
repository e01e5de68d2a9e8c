#pragma once

#include <memory>
#include <vector>

#include "jobs/boards/board_reader.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::jobs {

// What a map says of the game:
//
//   A . . #      `A` to `D` are the players' goals, and each `S` is a start.
//   . S . .      A saved game of Rastros has `1` and `2` for the goals, `*` for the token, and `#` for a
//   # . . B      visited cell.
struct MapMarks {
  std::vector<zigzag::Cell> goals;  // None, or one for each player.
  std::vector<zigzag::Cell> starts;
  std::vector<zigzag::Cell> moves;  // Of a saved game, from its one start.
  bool has_token = false;           // `*` is drawn, so this is a game under way.
};

// In a few bytes, since a sweep may have a million.
struct MarkedBoard {
  std::shared_ptr<const BoardSpec> spec;  // The start and the moves of a saved game are cells of it.
  std::size_t among = 1;                  // The sweep has at least so many boards.
  std::shared_ptr<const MapMarks> drawn;  // Null without a map.

  [[nodiscard]] const MapMarks& marks() const {
    static const MapMarks none;
    return drawn ? *drawn : none;
  }
};

// As `read_boards`.
void read_marked_boards(const Parameters& keys, Skips& skips, const std::function<void(MarkedBoard)>& visit);

}  // namespace gamesweep::jobs
