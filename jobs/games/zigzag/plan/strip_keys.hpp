#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "jobs/games/zigzag/plan/keys.hpp"
#include "jobs/games/zigzag/plan/reach.hpp"

// Reads Zigzag's keys for boards whose cells are too many to number.
namespace gamesweep::jobs {

using Extents = std::array<std::int64_t, 2>;  // Also a cell: a row, then a column.

// In place of the number of columns, for `cols: all`. No config can name the last column of such a board.
inline constexpr std::int64_t endless_cols = strips::max_length + 2;

// Why the other keys rule out a strip. Empty if they do not.
std::string obstacle_to_strips(const ZigzagKeys& keys);
// Why strips of this height cannot be solved. Empty if they can.
std::string obstacle_to_strip(std::int64_t rows, bool upright, zigzag::Grid grid, zigzag::Stuck stuck);

std::vector<zigzag::Grid> grids_of(const ZigzagKeys& keys);
std::vector<zigzag::Stuck> stuck_rules_of(const ZigzagKeys& keys);

// The distinct placements of A's and B's goals that lie on the board. Fails if one is in neither end of it.
// `skipped` counts the others.
std::vector<std::array<strips::Goal, 2>> strip_goals(const ZigzagKeys& keys, Extents board, bool upright,
                                                     std::size_t& skipped);

enum class NamedStart : std::uint8_t { center, past_center, all };
inline constexpr std::array<std::string_view, 3> named_starts{"center", "past-center", "all"};

// Nothing if `start` lists cells.
std::optional<NamedStart> named_start(const Setting& start);
// Along one side. It may lie past the end.
std::vector<std::int64_t> central_places(std::int64_t extent, NamedStart start);

}  // namespace gamesweep::jobs
