#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "jobs/game/game.hpp"
#include "jobs/game/parameters.hpp"
#include "jobs/input/setting.hpp"

namespace gamesweep::jobs {

// The jobs of a sweep whose keys meet the condition `where`. Throws ConfigError, also if none does.
std::shared_ptr<const Sweep> filter_sweep(std::shared_ptr<const Sweep> sweep, const Setting& where);

// These jobs of a sweep, in this order.
std::shared_ptr<const Sweep> select_jobs(std::shared_ptr<const Sweep> sweep, std::vector<std::uint32_t> jobs);

// For a planner to ask. `where` is read at the first question, which may throw ConfigError.
Exclusion exclusion_by(const Setting& where, const Game& game);

}  // namespace gamesweep::jobs
