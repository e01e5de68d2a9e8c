#pragma once

#include <vector>

#include "solver/boards/symmetry.hpp"
#include "solver/zigzag/boards.hpp"

// Mirror images. A goal always maps to the goal of the same player: the half turn that exchanges the two
// corners leads to the same position with the goals exchanged, which is another question.
namespace gamesweep::zigzag {

// The reflections that keep the board and the goals. Each is its own inverse.
std::vector<Symmetry> mirrors_of(const Rules& rules);
// Those that keep the path too.
std::vector<Symmetry> mirrors_of(const Rules& rules, const Position& position);

// The products of the reflections that keep the board and the goals, each as the image of every cell. The
// identity is left out, and so are all beyond the first 127.
std::vector<std::vector<Cell>> symmetries_of(const Rules& rules);

// One of each set of moves that are mirror images, under the reflections that keep the goals and the path.
std::vector<Cell> distinct_moves(const Rules& rules, const Position& position, std::vector<Cell> moves);

}  // namespace gamesweep::zigzag
