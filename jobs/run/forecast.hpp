#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "jobs/run/sampling.hpp"

namespace gamesweep::jobs {

// How long a plan's unsolved jobs will take. Only these come to its functions, each batch lying together.
class Forecast {
 public:
  // `results` says what earlier runs gave the jobs. Throws Interrupted.
  Forecast(const Plan& plan, const Results& results, std::span<const Job> jobs, const Sampling& sampling);

  // By the wall clock, with a core for each thread, and until each job is solved or over budget.
  [[nodiscard]] TimeRange time(std::span<const Job> jobs, std::size_t threads) const;
  // These two count jobs, and go by the likely times.
  [[nodiscard]] std::size_t over_budget(std::span<const Job> jobs, std::size_t threads) const;
  [[nodiscard]] std::size_t solved_within(std::span<const Job> jobs, std::size_t threads,
                                          double seconds) const;

 private:
  using Bound = double TimeRange::*;
  struct Load {
    double seconds = 0;  // Of all batches, on one thread each.
    double threads = 1;  // That the longest can count on.
  };

  [[nodiscard]] double unlimited_seconds(const Job& job, Bound bound, double threads) const;
  [[nodiscard]] std::vector<double> batch_seconds(std::span<const Job> jobs, Bound bound,
                                                  double threads) const;
  [[nodiscard]] Load load_of(std::span<const Job> jobs, Bound bound, std::size_t threads) const;

  double time_per_job_;
  std::vector<std::vector<TimeRange>> times_;  // By sweep and row, on one thread.
};

// `about 12m (likely 4m to 40m)`, or `not known (likely over 2h)`.
std::string time_text(const TimeRange& time);

}  // namespace gamesweep::jobs
