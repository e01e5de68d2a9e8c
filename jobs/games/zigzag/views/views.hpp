#pragma once

#include "jobs/game/game.hpp"
#include "jobs/game/match.hpp"

namespace gamesweep::jobs {

// An overview, lines of play, each board's map of starts, and the cost.
void draw_zigzag(const Table& table, const std::vector<Array>& arrays, Figures& figures);

// The table of `cols: all`.
void draw_classes(const Table& table, Figures& figures);

std::unique_ptr<Match> start_zigzag_match(const Parameters& parameters, MemoryPool& memory, Budget& budget);

}  // namespace gamesweep::jobs
