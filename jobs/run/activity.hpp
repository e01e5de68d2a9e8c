#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <mutex>
#include <string>

#include "jobs/config/plan.hpp"
#include "jobs/run/clock.hpp"
#include "jobs/store/job_index.hpp"

namespace gamesweep::jobs {

// What the workers are doing, for the progress line. Safe from any thread.
class Activity {
  struct alignas(64) Desk {
    std::mutex mutex;
    const Budget* budget = nullptr;  // Null between jobs.
    RowRef place;
    Instant since;
    std::size_t finished = 0;
  };

 public:
  Activity(const Plan& plan, std::size_t workers, std::size_t jobs)
      : plan_(&plan), desks_(workers), jobs_(jobs) {}

  // Shows a job as running while it lives.
  class Running {
   public:
    Running(Activity& activity, std::size_t worker, RowRef place, const Budget& budget, Instant since);
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();

   private:
    Desk* desk_;
  };

  void count_finished(std::size_t worker);
  // Logs the progress, and returns the seconds until it should again.
  double report();
  static double first_report_after();

 private:
  const Plan* plan_;
  std::deque<Desk> desks_;
  std::size_t jobs_;
  Instant started_ = Budget::Clock::now();
};

}  // namespace gamesweep::jobs
