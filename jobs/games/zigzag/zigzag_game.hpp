#pragma once

#include "jobs/games/game.hpp"

namespace gamesweep::jobs {

Game zigzag_game();

}  // namespace gamesweep::jobs
