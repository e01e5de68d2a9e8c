#pragma once

#include <vector>

#include "jobs/game/game.hpp"
#include "solver/impartial/position.hpp"

namespace gamesweep::jobs {

std::vector<Game> impartial_games();

Game subtraction_game();
Game census_game();
Game piece_game();
Game wythoff_game();
Game one_way_game();
Game pruning_game();
Game loop_game();
Game octal_game();
Game nim_game();

// Solves the one position that the parameters name. Throws ConfigError if they name none or several, and
// Interrupted if the budget ends. `memory` must outlive the position.
impartial::PositionPtr single_position(const Game& game, const Parameters& parameters, MemoryPool& memory,
                                       Budget& budget);

}  // namespace gamesweep::jobs
