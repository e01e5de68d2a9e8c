#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "jobs/run/clock.hpp"
#include "jobs/run/executor.hpp"
#include "jobs/run/job_tracker.hpp"
#include "jobs/run/resources.hpp"

namespace gamesweep::jobs {

struct RunSettings {
  Resources resources;
  Instant started = Budget::Clock::now();
  std::optional<double> time_limit;  // Seconds from `started`.
  std::filesystem::path certificate;

  // The rest is for a run that keeps its results.
  std::filesystem::path output;
  Shard shard;
  std::vector<std::filesystem::path> reuse;  // Other outputs to take answers from.
  bool fresh = false;
  double save_every = 60;
  std::string command;

  // For a run over MPI.
  std::size_t ranks = 1;
  std::size_t ranks_on_node = 1;
  // Takes the place of `execute`.
  std::function<std::exception_ptr(std::vector<Job>, MemoryAccount&, const Execution&)> share_out;
};

// All but its folder of progress and its `record`.
Execution execution_for(const Plan& plan, const RunSettings& settings, std::atomic<bool>& stop);

// What is known of the plan's jobs before a run. Changes no file, and is safe during another run.
JobTracker survey(const Plan& plan, const RunSettings& settings);

// The next two throw Interrupted if they are stopped before a large plan's first job; no file has changed
// then.

// Solves every job, and writes no file.
JobTracker solve_plan(const Plan& plan, const RunSettings& settings, std::atomic<bool>& stop);

// Solves what the output lacks, and publishes it. If it throws, earlier results are whole.
JobTracker run_plan(const Plan& plan, const RunSettings& settings, std::atomic<bool>& stop);

}  // namespace gamesweep::jobs
