#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// For each lattice whose starts are all in the table:
//
//   maps/NAME      the outcome from each cell. With every placement of the goals, two more dimensions come
//                  first: the numbers of the cells that are `goal_a` and `goal_b`
//   mistakes/NAME  with the analysis `moves`: how many moves from the won starts win, draw and lose
//
// NAME is the shape, followed by whatever else tells the table's boards apart: `5x6_king_loses_a0-0_b4-5`.
Derived derive_outcome_maps(const Table& table);

}  // namespace gamesweep::jobs
