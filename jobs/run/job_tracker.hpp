#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "jobs/config/plan.hpp"
#include "jobs/run/schedule.hpp"
#include "jobs/store/answer_collector.hpp"
#include "jobs/store/attempt.hpp"

namespace gamesweep::jobs {

// A table for each sweep of the plan, with every job pending.
std::vector<SweepResults> blank_sweeps(const Plan& plan);

struct JobCounts {
  std::array<std::size_t, status_names.size()> counts{};

  [[nodiscard]] std::size_t count(Status status) const { return counts[static_cast<std::size_t>(status)]; }
  [[nodiscard]] std::size_t jobs() const;
  [[nodiscard]] std::size_t unsolved() const { return jobs() - count(Status::solved); }
  // Such as "90 solved, 2 over budget, 0 failed, 8 pending".
  [[nodiscard]] std::string text() const;
  JobCounts& operator+=(const JobCounts& other);
};

// The jobs of one shard of a plan, and what is known of them.
class JobTracker {
 public:
  // The collector began with the plan's blank sweeps. If the plan is an excerpt, all its jobs are the
  // shard's.
  JobTracker(const Plan& plan, AnswerCollector collector, Shard shard, std::optional<Excerpt> excerpt = {});

  [[nodiscard]] Results& results() { return results_; }
  [[nodiscard]] const Results& results() const { return results_; }

  // A job that is in several sweeps is listed once.
  [[nodiscard]] std::vector<Job> unsolved_jobs() const;
  // Those of all shards, if the plan were cut into so many.
  [[nodiscard]] std::vector<Job> unsolved_in_shards(const Plan& plan, std::size_t count) const;
  // One job of each batch that is wholly solved.
  [[nodiscard]] std::vector<RowRef> solved_batches() const;
  // Of any shard: each that has unsolved jobs.
  [[nodiscard]] std::vector<std::size_t> unfinished_shards() const;
  // These count rows.
  [[nodiscard]] std::vector<JobCounts> tally_by_sweep() const;
  [[nodiscard]] JobCounts tally() const;

  // Adds to an attempt what earlier ones spent and proved.
  void add_earlier_attempts(RowRef place, Attempt& attempt) const;
  // Changes no key, so other threads may read the keys meanwhile.
  void record(RowRef place, Attempt attempt);
  // The bytes of the texts and arrays that `record` has added.
  [[nodiscard]] std::size_t growth() const { return growth_; }
  void refresh_derived_tables();

 private:
  [[nodiscard]] Status status_at(RowRef place) const;
  [[nodiscard]] std::span<const std::pair<RowRef, RowRef>> repeats_of(RowRef place) const;

  std::vector<const Game*> games_;  // Of each sweep.
  Results results_;
  std::vector<Job> jobs_;                           // Of all shards.
  std::vector<std::pair<RowRef, RowRef>> repeats_;  // A listed job, and another row of it. Sorted.
  std::size_t growth_ = 0;
};

}  // namespace gamesweep::jobs
