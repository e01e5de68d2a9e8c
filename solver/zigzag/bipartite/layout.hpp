#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag::bipartite {

// On a bipartite board each player only ever enters cells of one colour. The search speaks for the attacker:
// `ours` are the cells that it enters, `theirs` the defender's. Each kind has a bitboard of its own.
enum class Kind : std::uint8_t { ours, theirs };

// Where a cell is kept. On a plane, `bit` counts within the even or the odd rows.
struct Place {
  Kind kind = Kind::ours;
  bool odd_row = false;
  std::uint16_t bit = 0;
};

struct Layout {
  std::vector<Place> places;  // By cell.
  std::size_t bits = 0;       // Above every `Place::bit`.
  unsigned stride = 0;        // Of a plane.
};

// What a geometry can tell of a region's shape, for the order of moves.
struct Outline {
  int squares = 0;        // 2x2 squares with all four cells in the region.
  int our_corners = 0;    // Those that lack just one cell, of ours.
  int their_corners = 0;  // Those that lack just one cell, of theirs.
  // An *island* is a group of cells outside the region that the region surrounds. Mostly it is the token's
  // path, before that has touched the rim.
  bool has_island = false;
};

// A board's layouts with colour 0 as ours, and with colour 1.
using Layouts = std::array<Layout, 2>;

// For `Plane`: nothing unless the board is a square grid in two dimensions, with or without holes.
std::optional<Layouts> plane_layouts(const Board& board);

// For `Graph`: the cells of each colour in their own order.
Layouts graph_layouts(const std::vector<std::uint8_t>& colours);

}  // namespace gamesweep::zigzag::bipartite
