#include "jobs/run/job_tracker.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>

#include "jobs/budget/memory_account.hpp"
#include "jobs/run/excerpt.hpp"

namespace gamesweep::jobs {
namespace {

Table blank_table(const Sweep& sweep, std::size_t rows_before, std::size_t all_rows) {
  std::vector<Column> columns = sweep.columns();
  columns.push_back(status_column());
  columns.push_back(seconds_column());
  Table table(columns);
  table.resize(sweep.size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    note_share_done(rows_before + row, all_rows);
    const Row key = sweep.key(row);
    for (std::size_t column = 0; column < key.size(); ++column) table.set(row, column, key[column]);
  }
  make_pending(table);
  return table;
}

// Returns the bytes by which the sweep grew.
std::size_t write_attempt(SweepResults& sweep, std::size_t row, Attempt attempt) {
  constexpr std::size_t bytes_around_text = 80;  // In a dictionary, and in the writer's list of them.
  std::size_t bytes = 0;
  std::size_t column = sweep.jobs.columns().size() - 2 - attempt.values.size();
  for (const Value& value : attempt.values) {
    const std::vector<std::string>& texts = sweep.jobs.dictionary(column);
    const std::size_t known = texts.size();
    sweep.jobs.set(row, column++, value);
    if (texts.size() > known) bytes += texts.back().size() + bytes_around_text;
  }
  sweep.jobs.set(row, column, std::string(name(attempt.status)));
  sweep.jobs.set(row, column + 1, attempt.seconds);
  for (Array& array : attempt.arrays) {
    constexpr std::size_t bytes_around_array = 1024;
    bytes += bytes_around_array +
             std::visit([](const auto& values) { return std::span(values).size_bytes(); }, array.values);
    keep_array(sweep, row, std::move(array));
  }
  return bytes;
}

void cut_into_shards(const Plan& plan, std::vector<Job>& jobs, std::size_t count) {
  if (count == 1 || !is_large(plan)) return assign_shards(jobs, count);
  const std::vector<Job> stretches = assign_stretches(plan, count);
  for (Job& job : jobs) job.shard = shard_at(stretches, job.place);
}

}  // namespace

std::vector<SweepResults> blank_sweeps(const Plan& plan) {
  std::vector<SweepResults> sweeps;
  sweeps.reserve(plan.sweeps.size());
  const std::size_t all_rows = job_count(plan);
  std::size_t rows = 0;
  for (const PlannedSweep& planned : plan.sweeps) {
    sweeps.push_back({.name = planned.name,
                      .game = planned.game->name,
                      .rules_version = planned.game->rules_version,
                      .skipped = planned.sweep->skipped(),
                      .claims = planned.claims,
                      .jobs = blank_table(*planned.sweep, rows, all_rows)});
    rows += planned.sweep->size();
  }
  note_share_done(rows, all_rows);
  return sweeps;
}

std::size_t JobCounts::jobs() const { return std::accumulate(counts.begin(), counts.end(), std::size_t{0}); }

std::string JobCounts::text() const {
  return std::to_string(count(Status::solved)) + " solved, " + std::to_string(count(Status::over_budget)) +
         " over budget, " + std::to_string(count(Status::failed)) + " failed, " +
         std::to_string(count(Status::pending)) + " pending";
}

JobCounts& JobCounts::operator+=(const JobCounts& other) {
  for (std::size_t status = 0; status < counts.size(); ++status) counts[status] += other.counts[status];
  return *this;
}

JobTracker::JobTracker(const Plan& plan, AnswerCollector collector, Shard shard,
                       std::optional<Excerpt> excerpt) {
  for (const PlannedSweep& planned : plan.sweeps) games_.push_back(planned.game);
  std::vector<RowRef> repeated_rows;
  for (const auto& [repeat, first] : collector.repeated_jobs()) {
    repeated_rows.push_back(repeat);
    repeats_.emplace_back(first, repeat);
  }
  std::ranges::sort(repeats_);
  std::move(collector).move_into(results_);
  results_.shard = shard;
  results_.provenance.config_name = plan.name;
  results_.provenance.config_text = plan.text;
  jobs_ = list_jobs(plan, repeated_rows);
  results_.excerpt = std::move(excerpt);
  if (results_.excerpt) {
    for (Job& job : jobs_) job.shard = static_cast<std::uint32_t>(shard.index);
  } else {
    cut_into_shards(plan, jobs_, shard.count);
  }
}

Status JobTracker::status_at(RowRef place) const {
  return status_of(results_.sweeps[place.table].jobs, place.row);
}

std::span<const std::pair<RowRef, RowRef>> JobTracker::repeats_of(RowRef place) const {
  return std::ranges::equal_range(repeats_, place, {}, &std::pair<RowRef, RowRef>::first);
}

std::vector<Job> JobTracker::unsolved_jobs() const {
  std::vector<Job> unsolved;
  unsolved.reserve(tally().unsolved());
  for (Job job : jobs_) {
    if (job.shard != results_.shard.index || status_at(job.place) == Status::solved) continue;
    job.ran_out_before = status_at(job.place) == Status::over_budget;
    unsolved.push_back(job);
  }
  return unsolved;
}

std::vector<Job> JobTracker::unsolved_in_shards(const Plan& plan, std::size_t count) const {
  std::vector<Job> jobs = jobs_;
  for (Job& job : jobs) job.shard = 0;
  cut_into_shards(plan, jobs, count);
  std::erase_if(jobs, [&](const Job& job) { return status_at(job.place) == Status::solved; });
  return jobs;
}

std::vector<RowRef> JobTracker::solved_batches() const {
  std::vector<bool> passed(jobs_.size());
  for (const Job& job : unsolved_jobs()) passed[job.batch] = true;
  std::vector<RowRef> solved;
  for (const Job& job : jobs_) {
    if (job.shard != results_.shard.index || passed[job.batch]) continue;
    passed[job.batch] = true;
    solved.push_back(job.place);
  }
  return solved;
}

std::vector<std::size_t> JobTracker::unfinished_shards() const {
  std::set<std::size_t> shards;
  for (const Job& job : jobs_) {
    if (status_at(job.place) != Status::solved) shards.insert(job.shard);
  }
  return {shards.begin(), shards.end()};
}

std::vector<JobCounts> JobTracker::tally_by_sweep() const {
  std::vector<JobCounts> tallies(results_.sweeps.size());
  for (const Job& job : jobs_) {
    if (job.shard != results_.shard.index) continue;
    const Status status = status_at(job.place);
    ++tallies[job.place.table].counts[static_cast<std::size_t>(status)];
    for (const auto& [first, repeat] : repeats_of(job.place))
      ++tallies[repeat.table].counts[static_cast<std::size_t>(status)];
  }
  return tallies;
}

JobCounts JobTracker::tally() const {
  JobCounts total;
  for (const JobCounts& part : tally_by_sweep()) total += part;
  return total;
}

void JobTracker::add_earlier_attempts(RowRef place, Attempt& attempt) const {
  const Table& table = results_.sweeps[place.table].jobs;
  attempt.seconds += seconds_of(table, place.row);
  std::size_t column = table.columns().size() - 2 - attempt.values.size();
  for (Value& value : attempt.values) {
    const Column& described = table.columns()[column];
    const Value earlier = table.at(place.row, column++);
    if (described.role == ColumnRole::statistic && std::holds_alternative<std::int64_t>(value) &&
        std::holds_alternative<std::int64_t>(earlier)) {
      value = std::get<std::int64_t>(value) + std::get<std::int64_t>(earlier);
    } else if (attempt.status != Status::solved && to_text(value) == to_text(blank_value(described))) {
      value = earlier;
    }
  }
}

void JobTracker::record(RowRef place, Attempt attempt) {
  for (const auto& [first, repeat] : repeats_of(place))
    growth_ += write_attempt(results_.sweeps[repeat.table], repeat.row, attempt);
  growth_ += write_attempt(results_.sweeps[place.table], place.row, std::move(attempt));
}

void JobTracker::refresh_derived_tables() {
  if (results_.excerpt) return;  // A summary or a map of some of the rows could pass for one of all.
  for (std::size_t sweep = 0; sweep < results_.sweeps.size(); ++sweep) {
    refresh_derived(results_.sweeps[sweep], *games_[sweep]);
  }
}

}  // namespace gamesweep::jobs
