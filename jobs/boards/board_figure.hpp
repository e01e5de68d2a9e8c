#pragma once

#include <cstddef>
#include <string>

#include "jobs/boards/board_spec.hpp"
#include "jobs/game/figures.hpp"

namespace gamesweep::jobs {

// Every cell is blank, or a hole.
BoardFigure board_figure(const BoardSpec& board);

// Whether a picture of the whole board is of any use.
inline bool fits_a_figure(std::size_t cells, bool is_graph) { return cells <= (is_graph ? 300 : 40'000); }
inline bool fits_a_figure(const BoardSpec& board) { return fits_a_figure(board.size(), board.is_graph()); }

// `8x8`, or `graph of 12 vertices`.
std::string board_title(const BoardSpec& board);

}  // namespace gamesweep::jobs
