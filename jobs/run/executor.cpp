#include "jobs/run/executor.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "jobs/run/activity.hpp"
#include "jobs/run/batch_workspace.hpp"
#include "jobs/run/resources.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

// Checked here, so that a faulty answer fails its own job and never reaches the journal.
void check_answer(const Answer& answer, std::span<const Column> value_columns) {
  if (answer.values.size() != value_columns.size())
    throw std::logic_error("its answer has the wrong number of entries");
  for (std::size_t column = 0; column < value_columns.size(); ++column)
    check_entry(value_columns[column], answer.values[column]);
  for (const Array& array : answer.arrays) check_array(array);
}

class Executor {
 public:
  Executor(const Plan& plan, MemoryAccount& memory, const Execution& execution, Activity& activity)
      : plan_(plan), memory_(memory), execution_(execution), activity_(activity) {
    for (const PlannedSweep& planned : plan.sweeps) {
      std::vector<Column>& columns = value_columns_.emplace_back(planned.sweep->columns());
      std::erase_if(columns, [](const Column& column) { return column.role == ColumnRole::key; });
    }
  }

  std::exception_ptr run(BatchSource& batches, std::size_t workers) {
    with_threads(execution_.threads, [&] {
      run_round(batches, workers);
      if (crowded_out_.empty() || stopping()) return;
      log_info("trying " + counted(crowded_out_.size(), "job") + " again, each with all the memory");
      BatchQueue again(std::exchange(crowded_out_, {}), 1);
      run_round(again, 1);
    });
    if (fault_) std::rethrow_exception(fault_);
    return failure_;
  }

 private:
  // A batch under way.
  struct Turn {
    std::size_t worker = 0;
    std::optional<BatchWorkspace> space;
    std::unique_ptr<Lead> lead;
    std::size_t most_ranks = 1;  // That `lead` was made for.
    bool has_filled_memory = false;
    bool is_retry = false;       // The job has just run out of memory.
    std::exception_ptr refusal;  // Of its saved progress, which would take as long to refuse for every job.
  };

  [[nodiscard]] bool stopping() const { return Budget(execution_.stop, execution_.deadline).exhausted(); }
  // Whether the batch under way has had the memory to itself.
  [[nodiscard]] bool is_alone() const { return has_one_worker_ || (execution_.lead && batches_begun_ == 1); }
  [[nodiscard]] Status unfinished_status() const {
    return stopping() ? Status::pending : Status::over_budget;
  }

  void run_round(BatchSource& queue, std::size_t workers) {
    has_one_worker_ = workers == 1;
    // A worker without a batch returns to the arena, where it helps the searches of the others.
    const auto work = [&](std::size_t worker) {
      try {
        for (auto batch = queue.take(worker); !batch.empty() && !stopping(); batch = queue.take(worker)) {
          // Isolated, or a thread that waits within a search could start on another worker's loop.
          tbb::this_task_arena::isolate([&] { run_batch(batch, worker); });
        }
      } catch (...) {
        // It would cancel the group, with the tasks of every other job. Those are stopped and saved instead.
        keep_first(fault_, std::current_exception());
        stop();
      }
    };
    tbb::task_group group;
    for (std::size_t worker = 1; worker < workers; ++worker) group.run([&work, worker] { work(worker); });
    group.run_and_wait([&] { work(0); });
  }

  void run_batch(std::span<const Job> batch, std::size_t worker) {
    if (batches_begun_.load(std::memory_order_relaxed) < 2) ++batches_begun_;
    Turn turn{worker};
    run_in_turn(batch, turn);
    turn.space.reset();
    memory_.settle();
  }

  void run_in_turn(std::span<const Job> batch, Turn& turn) {
    bool all_solved = true;
    while (!batch.empty() && !stopping()) {
      std::optional<Attempt> attempt = try_job(batch.front().place, turn);
      if (turn.lead) turn.lead->end();
      turn.is_retry = !attempt;
      if (!attempt && is_alone()) continue;  // Again, now with an empty workspace.
      if (!attempt) {
        const std::scoped_lock lock(mutex_);
        crowded_out_.insert(crowded_out_.end(), batch.begin(), batch.end());
        return;
      }
      all_solved = all_solved && attempt->status == Status::solved;
      if (attempt->status != Status::pending) activity_.count_finished(turn.worker);
      execution_.record(batch.front().place, *std::move(attempt));
      batch = batch.subspan(1);
    }
    if (!turn.space || !turn.space->resumable() || (all_solved && batch.empty())) return;
    stop_unless_saved(turn.space->save());
  }

  void stop() const {
    if (execution_.stop != nullptr) *execution_.stop = true;
  }

  void keep_first(std::exception_ptr& kept, const std::exception_ptr& error) {
    const std::scoped_lock lock(mutex_);
    if (!kept) kept = error;
  }

  // To go on would be to risk all the work since the last save.
  void stop_unless_saved(const std::optional<std::string>& failure) {
    if (!failure) return;
    keep_first(failure_, std::make_exception_ptr(std::runtime_error(*failure)));
    stop();
  }

  // Nothing, if the job ran out of memory and might not with more.
  std::optional<Attempt> try_job(RowRef place, Turn& turn) {
    const Instant start = Budget::Clock::now();
    std::optional<BatchWorkspace>& space = turn.space;
    const bool opens_space = !space;
    Attempt attempt;
    std::string shortage;
    try {
      const auto solve = [&] { attempt = solve_job(place, turn, start); };
      memory_.watch(std::ref(solve));
    } catch (const Interrupted&) {
      if (space && !space->is_restored()) space.reset();
      attempt = blank_attempt(place, unfinished_status());
    } catch (const OutOfBudget& error) {
      shortage = error.what() + (" of its " + size_text(memory_.budget())) + "; raise --memory";
    } catch (const MemoryRefused& error) {
      shortage = std::string(error.what()) + "; raise --memory";
    } catch (const std::bad_alloc&) {
      shortage = "the system refused it more memory";
    } catch (const ConfigError&) {
      space.reset();
      keep_first(failure_, std::current_exception());
      stop();
      attempt = blank_attempt(place, Status::failed);
    } catch (const std::exception& error) {
      if (space && !space->is_restored()) turn.refusal = std::current_exception();
      space.reset();  // Whatever state it was left in must not reach the next job.
      attempt = failure_of(place, error.what());
    }
    if (!shortage.empty()) {
      const bool had_all_memory =
          is_alone() && opens_space && (turn.is_retry || !space || !space->is_another_jobs());
      if (const auto unsaved = space ? space->save_after_shortage(is_alone()) : std::nullopt)
        shortage += ", and " + *unsaved;
      space.reset();
      memory_.settle();
      turn.has_filled_memory = true;
      if (!had_all_memory) return std::nullopt;
      attempt = failure_of(place, shortage);
    }
    attempt.seconds = seconds_since(start);
    return attempt;
  }

  Attempt solve_job(RowRef place, Turn& turn, Instant start) {
    const PlannedSweep& planned = plan_.sweeps[place.table];
    std::optional<BatchWorkspace>& space = turn.space;
    if (turn.refusal) std::rethrow_exception(turn.refusal);
    if (!space) {
      space.emplace(planned, place.row, memory_.pool(), execution_.progress_folder);
      space->restore(Budget(execution_.stop, execution_.deadline), !turn.has_filled_memory);
      start = Budget::Clock::now();  // Or a large restore could use up every run's `time_per_job`.
    }
    Budget budget(execution_.stop,
                  std::min(execution_.deadline, deadline_after(start, execution_.time_per_job)));
    if (space->resumable())
      budget.save_every(clock_duration(execution_.save_every),
                        [&] { stop_unless_saved(space->save_if_affordable()); });
    const Activity::Running running(activity_, turn.worker, place, budget, start);
    JobContext context{space->get(),           budget,
                       memory_.pool(),         execution_.output_folder,
                       execution_.certificate, execution_.progress_folder};
    if (execution_.lead) invite_helpers(place, turn, context);
    Answer answer = planned.sweep->solve(place.row, context);
    check_answer(answer, value_columns_[place.table]);
    if (answer.finished) return {Status::solved, 0, std::move(answer.values), std::move(answer.arrays)};
    return {unfinished_status(), 0, std::move(answer.values)};
  }

  void invite_helpers(RowRef place, Turn& turn, JobContext& context) const {
    const std::size_t most_ranks = plan_.sweeps[place.table].sweep->most_ranks(place.row);
    if (most_ranks != turn.most_ranks) turn.lead = most_ranks > 1 ? execution_.lead(most_ranks) : nullptr;
    turn.most_ranks = most_ranks;
    if (turn.lead) turn.lead->begin(place, *context.workspace, context.budget);
    context.helpers = turn.lead.get();
  }

  Attempt failure_of(RowRef place, const std::string& cause) {
    constexpr std::size_t most_reported = 20;
    const PlannedSweep& planned = plan_.sweeps[place.table];
    const std::size_t number = ++failures_;
    if (number <= most_reported) {
      log_error(planned.name + ": " + describe_job(planned.sweep->columns(), planned.sweep->key(place.row)) +
                " failed: " + cause);
    }
    if (number == most_reported) log_error("further failures are only counted");
    return blank_attempt(place, Status::failed);
  }

  [[nodiscard]] Attempt blank_attempt(RowRef place, Status status) const {
    Attempt attempt{.status = status};
    for (const Column& column : value_columns_[place.table]) attempt.values.push_back(blank_value(column));
    return attempt;
  }

  const Plan& plan_;
  MemoryAccount& memory_;
  const Execution& execution_;
  std::vector<std::vector<Column>> value_columns_;
  Activity& activity_;
  bool has_one_worker_ = false;
  std::atomic<std::size_t> batches_begun_{0};
  std::atomic<std::size_t> failures_{0};

  std::mutex mutex_;
  std::vector<Job> crowded_out_;
  std::exception_ptr failure_;
  std::exception_ptr fault_;  // Outside any job, such as in recording an answer.
};

}  // namespace

std::exception_ptr execute(const Plan& plan, std::vector<Job> jobs, MemoryAccount& memory,
                           const Execution& execution) {
  if (jobs.empty()) return {};
  Activity activity(plan, execution.threads, jobs.size(), execution.progress_folder);
  BatchQueue queue(std::move(jobs), execution.threads);
  const Activity::Reporter reporter(activity);
  return Executor(plan, memory, execution, activity).run(queue, std::min(execution.threads, queue.size()));
}

std::exception_ptr execute(const Plan& plan, BatchSource& batches, MemoryAccount& memory,
                           const Execution& execution, Activity& activity) {
  return Executor(plan, memory, execution, activity).run(batches, execution.threads);
}

}  // namespace gamesweep::jobs
