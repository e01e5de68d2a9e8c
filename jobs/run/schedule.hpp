#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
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
  float spent = 0;  // Seconds, by the tries of this run that were set aside.
  std::uint16_t family = 0;
  bool uses_threads : 1 = false;
  bool follows_shortage : 1 = false;  // Its batch has filled the memory in an earlier turn.
  bool ran_out_before = false;        // Of time, in an earlier run.
};

// The queue gives out the batch of the least *rank*, which at first is this of its first job.
double rank_of(const Job& job);

// The batch that the queue would give out next.
struct Waiting {
  Job job;  // Its first.
  double rank = 0;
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
  [[nodiscard]] virtual std::optional<Waiting> next() = 0;
  // What is left of a batch that was taken. The caller must `take` again.
  virtual void put_back(std::vector<Job> batch, double rank) = 0;
};

class BatchQueue final : public BatchSource {
 public:
  // If `is_solitary` holds of a batch's first job, idle workers cannot help with it.
  BatchQueue(std::vector<Job> jobs, std::size_t workers,
             const std::function<bool(const Job&)>& is_solitary = {});

  [[nodiscard]] std::size_t size() const { return batches_.size(); }
  std::span<const Job> take(std::size_t worker) override;
  [[nodiscard]] std::optional<Waiting> next() override;
  void put_back(std::vector<Job> batch, double rank) override;

 private:
  struct Batch {
    std::uint32_t first = 0;  // In `jobs_`.
    std::uint32_t size = 0;
    float seconds = 0;
    float cost_at_end = 0;  // How bad it would be as the last.
    bool is_taken = false;
  };
  [[nodiscard]] bool should_start_early(const Batch& costliest, std::size_t worker) const;
  [[nodiscard]] bool is_returned_next() const;
  std::span<const Job> hand_out(Batch& batch);

  std::vector<Job> jobs_;
  std::vector<Batch> batches_;          // By rank.
  std::vector<std::uint32_t> by_cost_;  // Places in `batches_`, ending with the costliest that is not taken.
  std::size_t workers_;
  std::mutex mutex_;
  std::span<Batch> left_;  // From the first that is not taken.
  double seconds_left_ = 0;
  std::multimap<double, std::vector<Job>> returned_;  // By rank.
  std::map<std::size_t, std::vector<Job>> lent_;      // Those of them that each worker last took.
};

}  // namespace gamesweep::jobs
