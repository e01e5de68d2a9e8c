#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <vector>

#include "jobs/config/plan.hpp"
#include "jobs/store/job_index.hpp"

// Which shard a job belongs to, and in which order jobs run.
namespace gamesweep::jobs {

struct Job {
  RowRef place;  // The sweep, and the job's number in it.
  std::uint32_t batch = 0;
  float seconds = 0;  // Estimated.
  std::uint32_t shard = 0;
  bool ran_out_before = false;  // Of time, in an earlier run.
};

std::size_t job_count(const Plan& plan);
double total_seconds(std::span<const Job> jobs);
// Removes the first job, and those of its batch that follow it.
std::vector<Job> take_batch(std::deque<Job>& jobs);

// Every job of the plan except the `repeats`, which are sorted. Each batch lies together, cheapest job first.
std::vector<Job> list_jobs(const Plan& plan, std::span<const RowRef> repeats);

// Sets `shard` in the result of `list_jobs`. It depends on the plan alone, not on what is solved.
void assign_shards(std::vector<Job>& jobs, std::size_t shard_count);

// As `list_jobs` with `assign_shards`, for a plan too large for each shard to estimate every job. An entry
// stands for the rows of its sweep from its place up to the next entry. They are in the order of the rows.
std::vector<Job> assign_stretches(const Plan& plan, std::size_t shard_count);
[[nodiscard]] std::uint32_t shard_at(std::span<const Job> stretches, RowRef place);

// Hands out batches to the workers. Safe from any thread.
class BatchSource {
 public:
  virtual ~BatchSource() = default;
  // Empty when none is left. Valid until that worker's next call.
  virtual std::span<const Job> take(std::size_t worker) = 0;
};

class BatchQueue final : public BatchSource {
 public:
  BatchQueue(std::vector<Job> jobs, std::size_t workers);

  [[nodiscard]] std::size_t size() const { return batches_.size(); }
  std::span<const Job> take(std::size_t worker) override;

 private:
  struct Batch {
    std::span<const Job> jobs;
    double seconds;
  };
  [[nodiscard]] bool should_start_early(const Batch& costliest, std::size_t worker) const;

  std::vector<Job> jobs_;
  std::vector<Batch> batches_;  // Cheapest first; those that ran out of time before come last.
  std::size_t workers_;
  std::mutex mutex_;
  std::span<const Batch> left_;
  double seconds_left_ = 0;
};

}  // namespace gamesweep::jobs
