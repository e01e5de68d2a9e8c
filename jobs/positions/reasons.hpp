#pragma once

#include <vector>

#include "jobs/game/match.hpp"
#include "solver/positions/position.hpp"

namespace gamesweep::jobs {

// What `explain` says of an impartial position: its parts' values, its own, and what follows from that.
std::vector<Reason> impartial_reasons(const positions::Position& position);

}  // namespace gamesweep::jobs
