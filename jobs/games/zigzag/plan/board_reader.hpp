#pragma once

#include <functional>
#include <vector>

#include "jobs/games/zigzag/plan/board_spec.hpp"
#include "jobs/games/zigzag/plan/keys.hpp"

namespace gamesweep::jobs {

struct GivenBoard {
  BoardSpec spec;
  // As marked on a drawn map.
  std::vector<zigzag::Cell> goals;
  std::vector<zigzag::Cell> starts;
  std::size_t among = 1;            // The sweep has at least so many boards.
  std::vector<zigzag::Cell> moves;  // Of a saved game, from its one start.
  bool is_drawn = false;
  bool has_token = false;
};

// Visits the boards that `rows`, `cols`, `shape`, `board`, `grid` and `wrap` name, in a fixed order. A
// lattice may not exist, or, in a sweep with a `where`, have too many cells to count. Throws ConfigError.
void read_boards(const ZigzagKeys& keys, const std::function<void(GivenBoard)>& visit);

// That of boards that are not drawn: as `notation` says, or else as the cells were typed.
Notation sweep_notation(const ZigzagKeys& keys);

// The extents, each up to `most`, of the boards that `rows` and `cols` or `shape` name. Empty for other
// boards.
std::vector<std::vector<std::int64_t>> listed_extents(const ZigzagKeys& keys, std::int64_t most);

}  // namespace gamesweep::jobs
