#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// The games that can be the parts of a sum, which end with `sum` itself.
const Games& games_with_sums();

}  // namespace gamesweep::jobs
