#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "jobs/config/plan.hpp"
#include "jobs/run/clock.hpp"
#include "jobs/run/periodic.hpp"
#include "jobs/store/job_index.hpp"
#include "solver/core/outlook.hpp"

namespace gamesweep::jobs {

// What the workers are doing, for the progress line. Safe from any thread.
class Activity {
  struct alignas(64) Desk {
    std::mutex mutex;
    const Budget* budget = nullptr;  // Null between jobs.
    RowRef place;
    Instant since;
    std::size_t finished = 0;
    const OutlookWatch* watch = nullptr;
    std::optional<double>
        earlier_seconds;  // That other runs gave the job. Read when its first note is written.
    Instant noted;
  };

 public:
  // Long jobs leave notes for `status` in the folder of saved progress, unless that is empty.
  Activity(const Plan& plan, std::size_t workers, std::size_t jobs,
           std::filesystem::path progress_folder = {})
      : plan_(&plan), desks_(workers), jobs_(jobs), progress_folder_(std::move(progress_folder)) {}

  // Shows a job as running while it lives, on the thread that solves it.
  class Running {
   public:
    Running(Activity& activity, std::size_t worker, RowRef place, const Budget& budget, Instant since);
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();

   private:
    Activity* activity_;
    Desk* desk_;
    OutlookWatch watch_;
  };

  // Logs the progress while it lives.
  class Reporter {
   public:
    explicit Reporter(Activity& activity);
    Reporter(const Reporter&) = delete;
    Reporter& operator=(const Reporter&) = delete;
    ~Reporter();

   private:
    std::optional<Periodic> periodic_;
  };

  struct LongJob {
    double seconds = 0;
    std::string text;  // For the progress line.
  };

  void count_finished(std::size_t worker);
  // Nothing unless one has run for a second. Also leaves the notes that are due.
  std::optional<LongJob> longest_job();
  // Of another rank, which says so every second.
  void hear(std::size_t rank, LongJob job);

 private:
  // Returns the seconds until it should again.
  double report();
  [[nodiscard]] std::string job_text(RowRef place) const;
  void leave_note(Desk& desk) const noexcept;

  const Plan* plan_;
  std::deque<Desk> desks_;
  std::size_t jobs_;
  std::filesystem::path progress_folder_;
  Instant started_ = Budget::Clock::now();
  std::mutex mutex_;
  std::map<std::size_t, std::pair<Instant, LongJob>> heard_;
};

}  // namespace gamesweep::jobs
