#pragma once

#include <memory>

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// Throws ConfigError.
std::unique_ptr<Sweep> plan_zigzag_sweep(const Parameters& parameters);

}  // namespace gamesweep::jobs
