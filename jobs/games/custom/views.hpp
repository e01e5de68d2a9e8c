#pragma once

#include <memory>
#include <vector>

#include "jobs/game/game.hpp"
#include "jobs/game/match.hpp"
#include "solver/custom/solver.hpp"

namespace gamesweep::jobs {

// Values along one variable, or over two, for each setting of the others.
void draw_custom(const Table& table, const std::vector<Array>& arrays, Figures& figures);

// The solver has solved the start.
std::unique_ptr<Match> start_partisan_match(std::shared_ptr<custom::Solver> solver, custom::State start,
                                            custom::Player first);

}  // namespace gamesweep::jobs
