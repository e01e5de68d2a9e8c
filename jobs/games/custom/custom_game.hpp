#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

Game custom_game();

}  // namespace gamesweep::jobs
