#pragma once

#include "jobs/game/game.hpp"
#include "jobs/game/match.hpp"

namespace gamesweep::jobs {

// Heat maps, cold cells, winning routes and periods: whichever the table has the columns for.
void draw_impartial(const Table& table, const std::vector<Array>& arrays, Figures& figures);

std::unique_ptr<Match> start_impartial_match(const Game& game, const Parameters& parameters,
                                             MemoryPool& memory, Budget& budget);

// An impartial game that can be drawn and played.
template <Game (*Describe)()>
Game with_views() {
  Game game = Describe();
  game.draw = draw_impartial;
  game.start_match = [](const Parameters& parameters, MemoryPool& memory, Budget& budget) {
    return start_impartial_match(Describe(), parameters, memory, budget);
  };
  return game;
}

}  // namespace gamesweep::jobs
