#include "jobs/run/forecast.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "jobs/table/status.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

// No more digits than a forecast has.
std::string rough_duration(double seconds) {
  constexpr double minute = 60;
  constexpr double hour = 3600;
  if (seconds < 10 || seconds >= 72 * hour) return duration_text(seconds);
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 100 * minute) return fmt::format("{:.0f} min", seconds / minute);
  return fmt::format("{:.0f} h", seconds / hour);
}

// A job that has outlasted its forecast needs about as long again.
TimeRange after_spending(const TimeRange& whole, double spent) {
  constexpr double doubt = 5;
  return {std::max(whole.low - spent, spent / doubt), std::max(whole.likely - spent, spent),
          std::max(whole.high - spent, spent * doubt)};
}

}  // namespace

Forecast::Forecast(const Plan& plan, const Results& results, std::span<const Job> jobs,
                   const Sampling& sampling)
    : time_per_job_(plan.limits.time_per_job.value_or(std::numeric_limits<double>::infinity())) {
  for (const PlannedSweep& planned : plan.sweeps) times_.emplace_back(planned.sweep->size());
  sample_times(plan, jobs, sampling, [&](const Job& job, const TimeRange& time) {
    const auto [table, row] = job.place;
    times_[table][row] = after_spending(time, seconds_of(results.sweeps[table].jobs, row));
  });
}

// Two threads make a search about 1.8 times as fast, but none gets below some milliseconds that way.
double Forecast::unlimited_seconds(const Job& job, Bound bound, double threads) const {
  constexpr double too_short_to_share = 0.005;
  const double alone = times_[job.place.table][job.place.row].*bound;
  if (!job.uses_threads || threads == 1 || alone < too_short_to_share) return alone;
  return std::max(alone / std::pow(threads, 0.85), too_short_to_share);
}

std::vector<double> Forecast::batch_seconds(std::span<const Job> jobs, Bound bound, double threads) const {
  std::vector<double> batches;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (job == 0 || jobs[job].batch != jobs[job - 1].batch) batches.push_back(0);
    batches.back() += std::min(unlimited_seconds(jobs[job], bound, threads), time_per_job_);
  }
  return batches;
}

// The threads spread over as many batches as would make up the whole if each were the longest.
Forecast::Load Forecast::load_of(std::span<const Job> jobs, Bound bound, std::size_t threads) const {
  const std::vector<double> batches = batch_seconds(jobs, bound, 1);
  const double seconds = std::reduce(batches.begin(), batches.end());
  if (seconds == 0) return {};
  return {seconds, std::max(1.0, static_cast<double>(threads) * std::ranges::max(batches) / seconds)};
}

TimeRange Forecast::time(std::span<const Job> jobs, std::size_t threads) const {
  constexpr double seconds_to_record = 1.5e-6;
  TimeRange time;
  if (jobs.empty()) return time;
  for (const Bound bound : {&TimeRange::low, &TimeRange::likely, &TimeRange::high}) {
    const Load load = load_of(jobs, bound, threads);
    const double longest = std::ranges::max(batch_seconds(jobs, bound, load.threads));
    time.*bound = std::max(load.seconds / static_cast<double>(threads), longest) +
                  seconds_to_record * static_cast<double>(jobs.size());
  }
  return {std::min(time.low, time.likely), time.likely, std::max(time.high, time.likely)};
}

std::size_t Forecast::over_budget(std::span<const Job> jobs, std::size_t threads) const {
  const Load load = load_of(jobs, &TimeRange::likely, threads);
  return static_cast<std::size_t>(std::ranges::count_if(jobs, [&](const Job& job) {
    return unlimited_seconds(job, &TimeRange::likely, load.threads) > time_per_job_;
  }));
}

// The most of the cheapest jobs that end in time.
std::size_t Forecast::solved_within(std::span<const Job> jobs, std::size_t threads, double seconds) const {
  const auto cost = [&](const Job& job) {
    return std::pair(unlimited_seconds(job, &TimeRange::likely, 1), job.place);
  };
  std::vector<Job> by_cost(jobs.begin(), jobs.end());
  std::ranges::sort(by_cost, {}, cost);
  const auto up_to = [&](const Job& dearest) {
    std::vector<Job> cheap;
    std::ranges::copy_if(jobs, std::back_inserter(cheap),
                         [&](const Job& job) { return cost(job) <= cost(dearest); });
    return cheap;
  };
  const auto end = std::ranges::partition_point(
      by_cost, [&](const Job& dearest) { return time(up_to(dearest), threads).likely <= seconds; });
  if (end == by_cost.begin()) return 0;
  const std::vector<Job> tried = up_to(*std::prev(end));
  return tried.size() - over_budget(tried, threads);
}

std::string time_text(const TimeRange& time) {
  constexpr double year = 365 * 86400;
  if (time.low > 3 * year) return "years";
  const std::string range = time.high > 3 * year ? "likely over " + rough_duration(time.low)
                                                 : fmt::format("likely {} to {}", rough_duration(time.low),
                                                               rough_duration(time.high));
  if (!time.is_known())
    return time.low < 1e-3 && time.high > year ? "not known" : "not known (" + range + ")";
  return time.high < 1 ? "under a second" : fmt::format("about {} ({})", rough_duration(time.likely), range);
}

}  // namespace gamesweep::jobs
