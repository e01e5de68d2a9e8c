#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/run/job_tracker.hpp"
#include "jobs/run/resources.hpp"

namespace gamesweep::jobs {

struct MergeRequest {
  std::vector<std::filesystem::path> inputs;  // Only a file with a shard's name may be absent.
  std::filesystem::path output;               // Its own answers are kept too.
  const Plan* plan = nullptr;                 // The jobs wanted; without it, those of the inputs.
  std::string command;
  std::size_t memory = default_memory();
};

struct Merged {
  Results results;
  JobCounts tally;
  // Such as "2,5-7 of 8": the shards of which there was no file.
  std::vector<std::string> missing_shards;
};

// Reads the inputs with their journals, and publishes the output. Throws Conflict before it writes anything.
Merged merge_outputs(const MergeRequest& request, const Games& games);

// A generous guess at the memory with which to merge the plan's shards, while this process holds its survey.
std::size_t memory_to_merge(const Plan& plan, const JobTracker& surveyed);

}  // namespace gamesweep::jobs
