#pragma once

#include <functional>
#include <vector>

#include "jobs/games/zigzag/board_spec.hpp"
#include "jobs/games/zigzag/keys.hpp"

namespace gamesweep::jobs {

struct GivenBoard {
  BoardSpec spec;
  // As marked on a drawn map.
  std::vector<zigzag::Cell> goals;
  std::vector<zigzag::Cell> starts;
  std::size_t among = 1;  // The sweep has at least so many boards.
};

// Visits the boards that `rows`, `cols`, `shape`, `board` and `grid` name, in a fixed order. A grid may be
// one that the board's dimensions do not allow. Throws ConfigError.
void read_boards(const ZigzagKeys& keys, const std::function<void(GivenBoard)>& visit);

}  // namespace gamesweep::jobs
