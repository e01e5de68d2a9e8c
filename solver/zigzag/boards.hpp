#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "solver/boards/lattice.hpp"
#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag {

inline constexpr std::array<std::string_view, 4> stuck_names{"draw", "loses", "wins", "keep-reachable"};

using boards::name;
constexpr std::string_view name(Stuck stuck) { return stuck_names[static_cast<std::size_t>(stuck)]; }

// The most cells, holes included, of a board that needs a search.
inline constexpr std::size_t max_searched_cells = 1024;

// The classic game: goals in the first and the last cell.
inline Rules diagonal_rules(const Shape& shape, Grid grid = Grid::square, Stuck stuck = Stuck::draw) {
  return {make_lattice(shape, grid), {cell_at(0), cell_at(cell_count(shape) - 1)}, stuck};
}

}  // namespace gamesweep::zigzag
