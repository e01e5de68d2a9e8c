#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "jobs/run/forecast.hpp"
#include "jobs/run/job_tracker.hpp"

namespace gamesweep::jobs {

// What is asked of Slurm.
struct Allocation {
  std::size_t shards = 1;
  std::size_t nodes = 0;          // Unless it is 0, there are no shards.
  std::size_t threads = 1;        // Of a task or a rank.
  std::optional<double> seconds;  // Its time limit.
};

// Sentences on how long that takes, and on what to ask for. `sampling` is for the jobs of all shards.
std::vector<std::string> advise(const Plan& plan, const JobTracker& tracker, const Allocation& allocation,
                                const Sampling& sampling);

}  // namespace gamesweep::jobs
