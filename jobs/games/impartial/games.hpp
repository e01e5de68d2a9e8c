#pragma once

#include <vector>

#include "jobs/game/game.hpp"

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

}  // namespace gamesweep::jobs
