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
struct DrawnMap {
  zigzag::Shape shape;
  std::vector<zigzag::Cell> holes;
  std::vector<zigzag::Cell> goals;  // None, or one for each player.
  std::vector<zigzag::Cell> starts;
};

// Whether the text has only a map's marks. A map needs at least one `.` or `S`.
bool is_drawn_map(std::string_view text);

// Faults are reported against `source`.
DrawnMap read_drawn_map(std::string_view text, const Setting& source);

}  // namespace gamesweep::jobs
