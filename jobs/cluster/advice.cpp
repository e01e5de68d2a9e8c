#include "jobs/cluster/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

// A task starts, plans, and is warned a minute or two before its limit.
constexpr double task_overhead = 300;

TimeRange slowest_shard(const Forecast& forecast, const std::vector<Job>& jobs, std::size_t threads) {
  std::map<std::uint32_t, std::vector<Job>> shards;
  for (const Job& job : jobs) shards[job.shard].push_back(job);
  TimeRange slowest;
  for (const auto& [shard, own] : shards) {
    const TimeRange time = forecast.time(own, threads);
    slowest = {std::max(slowest.low, time.low), std::max(slowest.likely, time.likely),
               std::max(slowest.high, time.high)};
  }
  return slowest;
}

std::string time_advice(const TimeRange& time) {
  constexpr double day = 86400;
  if (!time.is_known() || time.high > 3 * day) return "the longest --time that you may have";
  const auto minutes = std::lround(std::ceil((time.high + task_overhead) / 300)) * 5;
  return fmt::format("--time={}:{:02}:00", minutes / 60, minutes % 60);
}

struct Choice {
  std::size_t shards = 1;
  TimeRange slowest;
};

// The fewest that end in time, or else the fewest that are nearly as quick as any number.
Choice best_shards(const Plan& plan, const JobTracker& tracker, const Forecast& forecast, std::size_t threads,
                   double wanted_seconds) {
  constexpr std::size_t most_shards = 4096;
  std::vector<Choice> choices;
  for (std::size_t shards = 1; shards <= most_shards && shards < 2 * job_count(plan); shards *= 2) {
    choices.push_back({shards, slowest_shard(forecast, tracker.unsolved_in_shards(plan, shards), threads)});
    if (choices.back().slowest.likely <= wanted_seconds) return choices.back();
  }
  const auto likely = [](const Choice& choice) { return choice.slowest.likely; };
  const double least = likely(std::ranges::min(choices, {}, likely));
  return *std::ranges::find_if(choices, [&](const Choice& choice) { return likely(choice) <= 1.5 * least; });
}

}  // namespace

std::vector<std::string> advise(const Plan& plan, const JobTracker& tracker, const Allocation& allocation,
                                const Sampling& sampling) {
  const std::vector<Job> jobs = tracker.unsolved_in_shards(plan, allocation.shards);
  if (jobs.empty()) return {};
  const Forecast forecast(plan, tracker.results(), jobs, sampling);
  const std::string threads = counted(allocation.threads, "thread");
  const bool has_shards = allocation.nodes == 0;
  const TimeRange asked = has_shards ? slowest_shard(forecast, jobs, allocation.threads)
                                     : forecast.time(jobs, allocation.threads * allocation.nodes);
  std::vector<std::string> lines{
      has_shards ? fmt::format("time of the slowest of {} on {}: {}", counted(allocation.shards, "shard"),
                               threads, time_text(asked))
                 : fmt::format("time on {} with {} each: {}", counted(allocation.nodes, "node"), threads,
                               time_text(asked))};
  if (allocation.seconds && asked.likely > *allocation.seconds)
    lines.push_back("that is beyond --time, so it will requeue itself");
  if (!has_shards) {
    lines.push_back("advice: " + time_advice(asked));
    return lines;
  }
  // Half of the limit, since the forecast may be too low.
  constexpr double usual_limit = 4 * 3600;
  const double wanted_seconds = allocation.seconds.value_or(usual_limit) / 2;
  const Choice best = best_shards(plan, tracker, forecast, allocation.threads, wanted_seconds);
  lines.push_back(fmt::format("advice: --shards {} and {}", best.shards, time_advice(best.slowest)));
  if (best.shards != allocation.shards)
    lines.push_back("time of the slowest of those: " + time_text(best.slowest));
  if (best.slowest.likely > wanted_seconds) {
    const auto alone = [&](const Job& job) { return forecast.time({&job, 1}, 1).likely; };
    const RowRef dearest = std::ranges::max(jobs, {}, alone).place;
    const bool has_ranks = plan.sweeps[dearest.table].sweep->most_ranks(dearest.row) > 1;
    lines.push_back(fmt::format("more shards gain little, since a job is never cut{}",
                                has_ranks ? "; --nodes puts many machines on one search" : ""));
  }
  return lines;
}

}  // namespace gamesweep::jobs
