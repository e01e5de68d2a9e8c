#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// Lets an impartial game be played and drawn: heat maps, cold cells, winning routes and periods, whichever
// its table has the columns for.
Game with_views(Game game);

}  // namespace gamesweep::jobs
