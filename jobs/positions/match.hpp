#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// A game that can be partisan declares it.
Key to_move_key();

// Gives `play` and `explain` to a game whose sweeps are `PositionSweep`s.
Game with_play(Game game);

}  // namespace gamesweep::jobs
