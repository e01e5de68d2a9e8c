#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "jobs/boards/board_spec.hpp"
#include "jobs/boards/drawn_map.hpp"
#include "jobs/boards/skips.hpp"
#include "jobs/game/parameters.hpp"

namespace gamesweep::jobs {

// `rows`, `cols`, `shape`, `board`, `grid` and `wrap`, then the game's own, then `notation` and the keys of
// graph files.
std::vector<Key> with_board_keys(const std::vector<Key>& own);

// What a game adds to the way in which boards are given.
struct BoardSyntax {
  MapLegend legend;
  std::vector<std::string_view> cell_keys;  // Its keys that name cells. A chess name there sets the notation.
  // If not 0, a board with a side this short may have `max_board_side` for the other, and `cols` may be
  // `all`.
  std::int64_t strip_rows = 0;
  Grids grids = Grids::without_queen;
};

struct GivenBoard {
  BoardSpec spec;
  std::shared_ptr<const DrawnMap> map;  // Null unless it is drawn.
  std::size_t among = 1;                // The sweep has at least so many boards.
};

// Visits the boards that the keys name, in a fixed order, and skips those that do not exist. Throws
// ConfigError. The game must refuse a board beyond its own limit, unless `where` excludes it: such a board
// may have more than `max_board_cells`.
void read_boards(const Parameters& keys, const BoardSyntax& syntax, Skips& skips,
                 const std::function<void(GivenBoard)>& visit);

// Whether it may visit a board twice: see `BoardSpec::identity`.
inline bool boards_may_repeat(const Parameters& keys) { return keys.has("board") || keys.has("shape"); }

}  // namespace gamesweep::jobs
