#pragma once

#include <vector>

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// Values along one variable, or over two, for each setting of the others.
void draw_custom(const Table& table, const std::vector<Array>& arrays, Figures& figures);

}  // namespace gamesweep::jobs
