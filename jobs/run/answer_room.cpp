#include "jobs/run/answer_room.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "jobs/store/results_file.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t writer_bytes = std::size_t{6} << 20;

// A key may be a whole graph or garden.
std::size_t bytes_to_write_texts(const Results& results) {
  std::size_t longest = 0;
  for (const SweepResults& sweep : results.sweeps) {
    for (std::size_t column = 0; column < sweep.jobs.columns().size(); ++column)
      longest = std::max(longest, longest_text(sweep.jobs, column));
  }
  return copies_of_a_text * longest;
}

// A first guess at the texts of the answers to come.
std::size_t expected_growth(const JobTracker& tracker) {
  const std::vector<JobCounts> tallies = tracker.tally_by_sweep();
  std::size_t bytes = 0;
  for (std::size_t sweep = 0; sweep < tallies.size(); ++sweep) {
    const auto texts =
        std::ranges::count_if(tracker.results().sweeps[sweep].jobs.columns(), [](const Column& column) {
          return column.type == ColumnType::text && column.role != ColumnRole::key;
        });
    bytes += tallies[sweep].unsolved() * 16 * static_cast<std::size_t>(texts);
  }
  return bytes;
}

std::size_t pool_bytes(const JobTracker& tracker, const Resources& resources, std::size_t set_aside) {
  constexpr std::size_t queue_bytes_per_job = sizeof(Job) + 24;
  const std::size_t to_come =
      tracker.tally().unsolved() * queue_bytes_per_job + bytes_to_write_texts(tracker.results());
  release_freed_memory();
  const std::size_t least = resident_bytes() + to_come + writer_bytes;
  if (least > resources.memory + resources.memory / 32) {
    throw ConfigError("the run needs about " + size_text(least + set_aside + 2 * writer_bytes) +
                      " before any search, and the memory budget is " + size_text(resources.memory) +
                      ": raise --memory, or split the sweep");
  }
  return memory_for_solvers(resources, set_aside + to_come);
}

}  // namespace

void check_tables_fit(const Plan& plan, const Resources& resources) {
  constexpr std::size_t least_bytes_per_job = 2 * sizeof(Job) + 12;
  std::size_t bytes = 0;
  for (const PlannedSweep& planned : plan.sweeps) {
    std::size_t row_bytes = least_bytes_per_job;
    for (const Column& column : planned.sweep->columns()) {
      row_bytes += column.type == ColumnType::integer || column.type == ColumnType::real ? 8 : 4;
    }
    bytes += planned.sweep->size() * row_bytes;
  }
  if (bytes <= resources.memory) return;
  constexpr std::size_t program_bytes = std::size_t{32} << 20;
  throw ConfigError("the tables alone take " + size_text(bytes) + ", so the run needs about " +
                    size_text(program_bytes + bytes * 3 / 2) + ", and the memory budget is " +
                    size_text(resources.memory) + ": raise --memory, or split the sweep");
}

AnswerRoom::AnswerRoom(const JobTracker& tracker, const Resources& resources, std::atomic<bool>& stop,
                       std::size_t other_bytes)
    : tracker_(&tracker),
      stop_(&stop),
      account_(resources.memory),
      set_aside_(expected_growth(tracker)),
      beyond_set_aside_(account_.open_pool(pool_bytes(tracker, resources, set_aside_ + other_bytes))) {}

void AnswerRoom::note_answer() {
  ++answers_;
  if (tracker_->growth() <= set_aside_ + beyond_set_aside_.bytes()) return;
  const std::size_t beyond = tracker_->growth() - set_aside_;
  const MemoryPool& pool = account_.pool();
  // If searches hold the pool, the answers take what is left, and the rest when those end.
  std::ignore = beyond_set_aside_.try_resize(std::min(beyond, beyond_set_aside_.bytes() + pool.available()));
  if (beyond > pool.capacity() - pool.capacity() / 32) *stop_ = is_full_ = true;
}

void AnswerRoom::check_not_full() const {
  const std::size_t left = is_full_ ? tracker_->tally().unsolved() : 0;
  if (left == 0) return;
  constexpr double margin = 1.5;  // Later jobs tend to be larger.
  const double each = static_cast<double>(tracker_->growth()) / static_cast<double>(answers_);
  // A run that resumes also holds the file's copy of the answers for a while.
  const double to_come = each * static_cast<double>(left) * margin;
  const auto needed = account_.budget() + tracker_->growth() + static_cast<std::size_t>(2 * to_come);
  throw std::runtime_error("the answers so far fill the memory budget of " + size_text(account_.budget()) +
                           "; with the " + counted(left, "job") + " left, the run needs about " +
                           size_text(needed) + ": raise --memory");
}

}  // namespace gamesweep::jobs
