#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "jobs/cluster/slurm.hpp"

// Talks to Slurm's controller, through its commands.
namespace gamesweep::jobs {

struct SentJob {
  std::string number;
  std::string cluster;  // Empty for the local one.
};

// Throws if sbatch is absent or refuses; its own message goes to standard error.
SentJob send_job(const BatchJob& job);

// The most tasks that an array may have on any of the clusters that are asked for.
std::size_t largest_array(const Submission& submission);

// Notes beside the logs which arrays are this output's, and on which cluster.
void record_arrays(const Submission& submission, const std::vector<std::string>& numbers);
// The numbers of this output's tasks that Slurm has not finished with, such as `41_3`, or `41` over MPI.
std::vector<std::string> active_tasks(const Submission& submission);

}  // namespace gamesweep::jobs
