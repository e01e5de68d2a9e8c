#pragma once

#include <cstdint>
#include <vector>

#include "jobs/boards/board_spec.hpp"

// Which boards are alike but for their size.
namespace gamesweep::jobs {

// Equal for jobs of one `kind`, which is the game's to choose, whose boards agree in grid and wrap, and in
// having two dimensions, more, or none.
std::uint16_t family_of(const BoardSpec& board, unsigned kind);

// Those that fit in it, whose sides differ from its own by multiples of `step`: it shortened, and those that
// are nearly square. A graph or a drawn map has none.
std::vector<BoardSpec> smaller_boards(const BoardSpec& board, std::int64_t step);

}  // namespace gamesweep::jobs
