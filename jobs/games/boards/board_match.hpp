#pragma once

#include <memory>

#include "jobs/game/match.hpp"
#include "jobs/games/boards/game_board.hpp"
#include "solver/placement/position.hpp"

namespace gamesweep::jobs {

// Adds a picture and the components to a match, and takes the cells of a move in any order. `start` is the
// match's position in normal play, whoever is to move.
std::unique_ptr<Match> with_board(std::unique_ptr<Match> plain, GameBoard board,
                                  placement::BoardPosition start, values::Convention convention);

}  // namespace gamesweep::jobs
