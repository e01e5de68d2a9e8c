#pragma once

#include <cstddef>
#include <span>

#include "jobs/games/zigzag/plan/jobs.hpp"

namespace gamesweep::jobs {

// The searches among these jobs, on smaller boards, with the start and the goals in proportion. The list may
// be empty.
ZigzagJobs miniature_jobs(const ZigzagJobs& whole, std::span<const std::size_t> numbers);

}  // namespace gamesweep::jobs
