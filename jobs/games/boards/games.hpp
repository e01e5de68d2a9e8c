#pragma once

#include <vector>

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// Domineering, Cram, Node Kayles, Col, Snort, and tiles of one's own.
std::vector<Game> board_games();

}  // namespace gamesweep::jobs
