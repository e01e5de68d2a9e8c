#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

Game value_game();

}  // namespace gamesweep::jobs
