#pragma once

#include "jobs/game/parameters.hpp"
#include "jobs/games/zigzag/plan/jobs.hpp"

namespace gamesweep::jobs {

// Throws ConfigError.
ZigzagJobs plan_zigzag_jobs(const Parameters& parameters);

// The one position that the parameters name, for a search; of several central starts, the first. Throws
// ConfigError.
ZigzagSetup single_setup(const Parameters& parameters);

}  // namespace gamesweep::jobs
