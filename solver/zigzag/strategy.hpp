#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag {

// What can be said of a move. The last six need a board with rows and columns.
enum class Trait : std::uint8_t {
  goal,        // Enters the player's own goal.
  avoid_goal,  // Does not enter the other's goal.
  safe,        // Enters neither the other's goal nor a cell beside it.
  nearer,      // Shortens the way to the player's own goal, as measured on the empty board.
  left,
  right,
  up,
  down,
  edge,       // Enters the first or last row or column.
  hold_edge,  // Enters such a cell if the token is on one, and another cell if it is not.
};

inline constexpr std::array<std::string_view, 10> trait_names{
    "goal", "avoid-goal", "safe", "nearer", "left", "right", "up", "down", "edge", "hold-edge"};

constexpr bool needs_plane(Trait trait) { return trait >= Trait::left; }

inline constexpr std::size_t max_preferences = 32;

// A rule of thumb for one player. Each preference in turn keeps the legal moves that have one of its traits,
// unless none has. If several moves are left at the end, the strategy may play any of them.
struct Strategy {
  Side player = Side::a;
  std::vector<std::vector<Trait>> preferences;

  bool operator==(const Strategy&) const = default;
};

// For each cell, its neighbours in groups that the strategy likes equally, the favourite group first.
std::vector<std::vector<std::vector<Cell>>> ranked_moves(const Strategy& strategy, const Rules& rules);

// The strategy that Conjecture 1 of Barbara and Playdon (1992) gives the winner on a square grid with
// diagonal goals. It names none for more than three rows, nor for an even 3 x n board from the colour of A's
// goal.
std::optional<Strategy> conjectured_strategy(int rows, int cols, Cell start);

}  // namespace gamesweep::zigzag
