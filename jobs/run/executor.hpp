#pragma once

#include <atomic>
#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/budget/memory_account.hpp"
#include "jobs/game/helpers.hpp"
#include "jobs/run/clock.hpp"
#include "jobs/run/schedule.hpp"
#include "jobs/store/attempt.hpp"

namespace gamesweep::jobs {

class Activity;  // jobs/run/activity.hpp

// The helpers of one batch, as the executor sees them.
class Lead : public Helpers {
 public:
  // Around each job. The first makes them the budget's partners.
  virtual void begin(RowRef job, const Workspace& workspace, Budget& budget) = 0;
  virtual void end() noexcept = 0;
};

struct Execution {
  std::size_t threads = 1;
  std::atomic<bool>* stop = nullptr;
  Instant deadline = Instant::max();
  std::optional<double> time_per_job;
  double least_slice = 60;                // Seconds before a job may have to give way.
  std::filesystem::path progress_folder;  // Empty: unfinished searches are not saved.
  double save_every = 60;                 // Seconds.
  std::filesystem::path output_folder;
  std::filesystem::path certificate;
  // Called from any worker, once for each try at a job.
  std::function<void(RowRef, Attempt)> record;
  // In a run over MPI. Called from any worker, for a batch whose jobs may have several ranks.
  std::function<std::unique_ptr<Lead>(std::size_t most_ranks)> lead;
};

// Gives each job its time, unless the run is stopped first. One that can be saved may be set aside for
// cheaper ones: it is then recorded as pending, and tried again later. A job that fails stops no other,
// unless it throws ConfigError. Returns that error, or why an unfinished search could not be saved, for the
// caller to throw once the answers are safe. If `record` throws, the other jobs are stopped and saved, and
// then this throws.
std::exception_ptr execute(const Plan& plan, std::vector<Job> jobs, MemoryAccount& memory,
                           const Execution& execution);
// The same for the batches that one rank is given. It logs no progress.
std::exception_ptr execute(const Plan& plan, BatchSource& batches, MemoryAccount& memory,
                           const Execution& execution, Activity& activity);

}  // namespace gamesweep::jobs
