#include "jobs/run/excerpt.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "jobs/config/filter.hpp"
#include "jobs/run/schedule.hpp"
#include "jobs/store/checksum.hpp"

namespace gamesweep::jobs {

bool is_large(const Plan& plan) { return job_count(plan) > most_jobs_of_small_plan; }

Plan excerpt_of(const Plan& plan, Shard shard) {
  const std::vector<Job> stretches = assign_stretches(plan, shard.count);
  std::vector<std::vector<std::uint32_t>> rows(plan.sweeps.size());
  for (std::size_t at = 0; at < stretches.size(); ++at) {
    if (stretches[at].shard != shard.index) continue;
    const auto [table, first] = stretches[at].place;
    const bool is_last = at + 1 == stretches.size() || stretches[at + 1].place.table != table;
    const std::size_t end = is_last ? plan.sweeps[table].sweep->size() : stretches[at + 1].place.row;
    for (std::uint32_t row = first; row < end; ++row) rows[table].push_back(row);
  }
  Plan excerpt = plan;
  excerpt.sweeps.clear();
  for (std::size_t table = 0; table < rows.size(); ++table) {
    if (rows[table].empty() && (table + 1 < rows.size() || !excerpt.sweeps.empty())) continue;
    PlannedSweep& planned = excerpt.sweeps.emplace_back(plan.sweeps[table]);
    planned.sweep = select_jobs(planned.sweep, std::move(rows[table]));
  }
  return excerpt;
}

std::uint64_t plan_digest(const Plan& plan, std::size_t samples) {
  std::string text;
  for (const PlannedSweep& planned : plan.sweeps) {
    const std::size_t size = planned.sweep->size();
    text += planned.name + '\t' + std::to_string(size);
    const std::size_t steps = std::min(samples, std::max<std::size_t>(size, 4));
    for (std::size_t step = 0; size > 0 && step <= steps; ++step) {
      for (const Value& entry : planned.sweep->key((size - 1) * step / steps))
        text += '\t' + std::to_string(checksum_of(to_text(entry)));
    }
  }
  return checksum_of(text);
}

}  // namespace gamesweep::jobs
