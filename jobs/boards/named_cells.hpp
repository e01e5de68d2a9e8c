#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "jobs/boards/board_spec.hpp"
#include "jobs/boards/skips.hpp"
#include "jobs/input/cell_text.hpp"

// The cells that a user names, which are others on each board.
namespace gamesweep::jobs {

std::vector<Site> every_site(const BoardSpec& board);

// These leave out what is not on the board, and count it in `skips`. `role` says what the cells are, as in
// "goal".
std::vector<Site> sites_at(const std::vector<Coordinates>& points, const BoardSpec& board,
                           std::string_view role, Skips& skips);
// One cell or several. On a lattice a coordinate may be a range, or `last`. Throws ConfigError.
std::vector<Site> sites_named(const Setting& cells, const BoardSpec& board, std::string_view role,
                              Skips& skips);
// Cells in their order, such as moves. Nothing if one is left out. Throws ConfigError.
std::optional<std::vector<Site>> line_named(const Setting& line, const BoardSpec& board,
                                            std::string_view role, Skips& skips);

// A cell as it is typed in a match: `(2, 3)`, `2 3`, `d3` or a vertex. Throws IllegalMove, which may show
// the example.
boards::Cell typed_cell(std::string_view typed, const BoardSpec& board, boards::Cell example);

}  // namespace gamesweep::jobs
