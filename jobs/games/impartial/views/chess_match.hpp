#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// For a game whose moves are squares written `row,col`. Its matches also take them as `C2`, and print them so
// once the person has typed one, in a move or under the key `square`.
Game with_chess_names(Game game);

}  // namespace gamesweep::jobs
