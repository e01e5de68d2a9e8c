#pragma once

#include <memory>

#include "solver/custom/solver.hpp"
#include "solver/impartial/position.hpp"

namespace gamesweep::custom {

// An impartial game as sums and play see it. The solver has solved each of the states.
impartial::PositionPtr position_of(std::shared_ptr<Solver> solver, Sum states);

}  // namespace gamesweep::custom
