#pragma once

#include "jobs/game/parameters.hpp"
#include "jobs/games/zigzag/plan/jobs.hpp"

namespace gamesweep::jobs {

// Throws ConfigError.
ZigzagJobs plan_zigzag_jobs(const Parameters& parameters);

// The first job is the one position that the parameters name, or the first of several central starts. Throws
// ConfigError.
ZigzagJobs plan_one_position(const Parameters& parameters);

}  // namespace gamesweep::jobs
