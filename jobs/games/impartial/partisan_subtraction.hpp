#pragma once

#include <memory>
#include <vector>

#include "jobs/game/parameters.hpp"

// The game `subtraction` with `left` and `right` in place of `moves`.
namespace gamesweep::jobs {

std::vector<Column> partisan_subtraction_columns();
std::unique_ptr<Sweep> plan_partisan_subtraction(const Parameters& parameters);

}  // namespace gamesweep::jobs
