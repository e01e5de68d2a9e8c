#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

Game zigzag_game();

}  // namespace gamesweep::jobs
