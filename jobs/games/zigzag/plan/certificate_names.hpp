#pragma once

#include <string>

#include "jobs/games/zigzag/plan/jobs.hpp"

// Where a sweep puts a job's certificate, from the folder of its results.
namespace gamesweep::jobs {

std::string certificate_name(const ZigzagJobs& jobs, const ZigzagJob& job);
// Of a search.
std::string certificate_name(const ZigzagSetup& setup);

}  // namespace gamesweep::jobs
