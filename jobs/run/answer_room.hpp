#pragma once

#include <atomic>
#include <cstddef>

#include "jobs/budget/memory_account.hpp"
#include "jobs/run/job_tracker.hpp"
#include "jobs/run/resources.hpp"

namespace gamesweep::jobs {

// Before any table is built. Throws ConfigError if the plan's tables would pass the budget while still blank.
void check_tables_fit(const Plan& plan, const Resources& resources);

// Shares a run's memory between its answers and its solvers. An answer is always kept; when the answers leave
// the solvers nothing, the run stops.
class AnswerRoom {
 public:
  // Neither gets `other_bytes`. Throws ConfigError if the process is beyond its budget already.
  AnswerRoom(const JobTracker& tracker, const Resources& resources, std::atomic<bool>& stop,
             std::size_t other_bytes = 0);

  [[nodiscard]] MemoryAccount& account() { return account_; }
  // After each `JobTracker::record`, and under the same lock.
  void note_answer();
  [[nodiscard]] bool is_full() const { return is_full_; }
  // Throws std::runtime_error, with the budget that all the answers need, if they stopped the run.
  void check_not_full() const;

 private:
  const JobTracker* tracker_;
  std::atomic<bool>* stop_;
  MemoryAccount account_;
  std::size_t set_aside_;  // For the answers, from the start.
  Reservation beyond_set_aside_;
  std::size_t answers_ = 0;
  bool is_full_ = false;
};

}  // namespace gamesweep::jobs
