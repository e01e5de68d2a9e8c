#pragma once

#include <memory>

#include "jobs/game/game.hpp"
#include "jobs/input/setting.hpp"

namespace gamesweep::jobs {

// The jobs of a sweep whose keys meet the condition `where`. Throws ConfigError, also if none does.
std::shared_ptr<const Sweep> filter_sweep(std::shared_ptr<const Sweep> sweep, const Setting& where);

}  // namespace gamesweep::jobs
