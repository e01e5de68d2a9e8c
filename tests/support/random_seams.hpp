#pragma once

#include "tests/support/random_games.hpp"

namespace gamesweep::zigzag {

// A lattice of two dimensions that wraps, or has the knight's grid, or both. It has at least eight cells.
inline Lattice wrapped_or_knight_lattice(RandomGames& random, std::size_t most_cells) {
  while (true) {
    Lattice lattice{.shape = {random.between(1, 7), random.between(1, 7)},
                    .grid = static_cast<Grid>(random.between(0, 5)),
                    .wrap = static_cast<Wrap>(random.between(0, 3))};
    const std::size_t cells = cell_count(lattice.shape);
    const bool dense =
        lattice.grid != Grid::square && lattice.grid != Grid::honeycomb && lattice.wrap != Wrap::none;
    if (!lattice.exists() || cells < 8 || cells > (dense ? most_cells * 3 / 4 : most_cells)) continue;
    if (lattice.wrap == Wrap::none && lattice.grid != Grid::knight) continue;
    if (random.between(0, 2) == 0) lattice.holes = random.cells(cells, random.between(1, 2));
    std::ranges::sort(lattice.holes);
    return lattice;
  }
}

}  // namespace gamesweep::zigzag
