#pragma once

#include <atomic>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "jobs/budget/memory_account.hpp"
#include "jobs/run/clock.hpp"
#include "jobs/run/schedule.hpp"
#include "jobs/store/attempt.hpp"

namespace gamesweep::jobs {

struct Execution {
  std::size_t threads = 1;
  std::atomic<bool>* stop = nullptr;
  Instant deadline = Instant::max();
  std::optional<double> time_per_job;
  std::filesystem::path progress_folder;  // Empty: unfinished searches are not saved.
  double save_every = 60;                 // Seconds.
  std::filesystem::path output_folder;
  std::filesystem::path certificate;
  // Called from any worker, once for each job that was started.
  std::function<void(RowRef, Attempt)> record;
};

// Tries each job once, unless the run is stopped first. A job that fails stops no other, unless it throws
// ConfigError. Returns that error, or why an unfinished search could not be saved, for the caller to throw
// once the answers are safe. If `record` throws, the other jobs are stopped and saved, and then this throws.
std::exception_ptr execute(const Plan& plan, std::vector<Job> jobs, MemoryAccount& memory,
                           const Execution& execution);

}  // namespace gamesweep::jobs
