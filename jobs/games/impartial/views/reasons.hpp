#pragma once

#include <vector>

#include "jobs/game/match.hpp"
#include "solver/impartial/position.hpp"

namespace gamesweep::jobs {

// What `explain` says of a position: its parts' values, its own, and what follows from that.
std::vector<Reason> impartial_reasons(const impartial::Position& position);

}  // namespace gamesweep::jobs
