#pragma once

#include <memory>

#include "solver/custom/solver.hpp"
#include "solver/positions/position.hpp"

namespace gamesweep::custom {

// The solver has solved each of the states. The mover counts only in a partisan game.
//
// A move is named by what it leaves of one state: `3,4`, `1,2+2,2` for two states, or `none`. In a sum of
// several, that state comes first, as in `3,6>3,4`.
positions::PositionPtr position_of(std::shared_ptr<Solver> solver, Sum states, Player mover = Player::left);

}  // namespace gamesweep::custom
