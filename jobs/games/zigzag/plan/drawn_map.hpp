#pragma once

#include <string_view>
#include <vector>

#include "jobs/input/setting.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::jobs {

// A board drawn in text, a line or a `/` for each row:
//
//   A . . #      `.` is a cell and `#` a hole. `A` to `D` are the players' goals, and each `S` is a start.
//   . S . .      Spaces only set the marks apart.
//   # . . B
//
// A saved game of Rastros has `1` and `2` for the goals, `*` for the token and `#` for a visited cell. Its
// moves follow, two to a numbered line: `01: d3 e4`.
struct DrawnMap {
  zigzag::Shape shape;
  std::vector<zigzag::Cell> holes;  // Ascending. The cells of `moves` are not among them.
  std::vector<zigzag::Cell> goals;  // None, or one for each player.
  std::vector<zigzag::Cell> starts;
  std::vector<zigzag::Cell> moves;
  bool has_token = false;   // `*` is drawn, so this is a game under way.
  bool from_below = false;  // Row 0 is the last one drawn, as rank 1 is in chess.
};

// Whether the text has only a map's marks, and numbered moves.
bool is_drawn_map(std::string_view text);

// A map with moves is always read from below. Faults are reported against `source`.
DrawnMap read_drawn_map(std::string_view text, bool from_below, const Setting& source);

// Refuses a map that YAML's folding of lines, or its comments, have turned into another.
void check_map_survived_yaml(const Setting& source);

}  // namespace gamesweep::jobs
