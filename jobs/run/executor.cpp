#include "jobs/run/executor.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "jobs/run/activity.hpp"
#include "jobs/run/batch_workspace.hpp"
#include "jobs/run/patience.hpp"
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
    double restoring_seconds = 0;
    std::optional<double> slice;  // Of the try under way.
    Instant try_began;            // After any restoring.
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
          tbb::this_task_arena::isolate([&] { run_batch(batch, worker, queue); });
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

  void run_batch(std::span<const Job> batch, std::size_t worker, BatchSource& queue) {
    if (batches_begun_.load(std::memory_order_relaxed) < 2) ++batches_begun_;
    Lineup lineup(batch, pace_);
    std::optional<double> rank;
    bool has_filled_memory = batch.front().follows_shortage;
    {
      Turn turn{.worker = worker, .has_filled_memory = has_filled_memory};
      rank = run_in_turn(lineup, turn, queue);
      has_filled_memory = turn.has_filled_memory;
    }
    memory_.settle();
    if (!rank) return;
    // The next turn must not restore the file that filled it.
    std::vector<Job> rest = lineup.rest();
    for (Job& job : rest) job.follows_shortage = has_filled_memory;
    queue.put_back(std::move(rest), *rank);
  }

  // Returns a rank if the rest of the batch is to wait for cheaper ones.
  std::optional<double> run_in_turn(Lineup& lineup, Turn& turn, BatchSource& queue) {
    bool all_solved = true;
    bool has_set_aside = false;  // The last job.
    Lineup::Step step;
    while (!lineup.empty() && !stopping()) {
      if (!turn.is_retry)
        step = lineup.next_step(may_leave(lineup, turn) ? queue.next() : std::nullopt, least_slice_of(turn));
      if (step.rank) break;
      if (std::exchange(has_set_aside, false)) stop_unless_saved(turn.space->save_if_affordable());
      const Job job = lineup.front();
      turn.slice = step.slice;
      std::optional<Attempt> attempt = try_job(job, turn);
      if (turn.lead) turn.lead->end();
      turn.is_retry = !attempt;
      if (!attempt && is_alone()) continue;  // Again, now with an empty workspace.
      if (!attempt) {
        const std::scoped_lock lock(mutex_);
        std::ranges::copy(lineup.rest(), std::back_inserter(crowded_out_));
        return std::nullopt;
      }
      const double seconds = seconds_since(turn.try_began);
      has_set_aside = attempt->status == Status::over_budget && has_used_slice(turn, seconds);
      pace_.note(job, seconds, has_set_aside);
      if (has_set_aside) {
        attempt->status = Status::pending;
        lineup.set_front_aside(seconds);
        log_info(fmt::format("{}: setting aside after {}", job_text(job.place),
                             duration_text(job.spent + seconds)));
      } else {
        all_solved = all_solved && attempt->status == Status::solved;
        lineup.remove_front(seconds);
      }
      if (attempt->status != Status::pending) activity_.count_finished(turn.worker);
      execution_.record(job.place, *std::move(attempt));
    }
    if (turn.space && turn.space->resumable() && !(all_solved && lineup.empty()))
      stop_unless_saved(turn.space->save());
    return step.rank;
  }

  // A workspace that cannot be saved is left only if that loses little beside the next job.
  [[nodiscard]] bool may_leave(const Lineup& lineup, const Turn& turn) const {
    return !turn.space || turn.space->resumable() ||
           pace_.expected(lineup.front()) > 10 * lineup.seconds_of_turn();
  }

  // A large table is saved only in part. What is proved again must not cost a job its `time_per_job`.
  [[nodiscard]] bool may_set_aside(const Job& job, double slice) const {
    return !execution_.time_per_job || 10 * (job.spent + slice) <= *execution_.time_per_job;
  }

  // Saving and restoring must stay a small part of the time.
  [[nodiscard]] double least_slice_of(const Turn& turn) const {
    return std::max(execution_.least_slice, 10 * turn.restoring_seconds);
  }

  // Of `time_per_job`.
  [[nodiscard]] std::optional<double> time_left_for(const Job& job) const {
    return execution_.time_per_job ? std::optional(*execution_.time_per_job - job.spent) : std::nullopt;
  }

  [[nodiscard]] static bool has_used_slice(const Turn& turn, double seconds) {
    return turn.space && turn.slice && seconds >= *turn.slice;
  }

  [[nodiscard]] std::string job_text(RowRef place) const {
    const PlannedSweep& planned = plan_.sweeps[place.table];
    return planned.name + ": " + describe_job(planned.sweep->columns(), planned.sweep->key(place.row));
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
  std::optional<Attempt> try_job(const Job& job, Turn& turn) {
    const RowRef place = job.place;
    const Instant start = turn.try_began = Budget::Clock::now();
    std::optional<BatchWorkspace>& space = turn.space;
    const bool opens_space = !space;
    Attempt attempt;
    std::string shortage;
    try {
      const auto solve = [&] { attempt = solve_job(job, turn); };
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

  Attempt solve_job(const Job& job, Turn& turn) {
    const RowRef place = job.place;
    const PlannedSweep& planned = plan_.sweeps[place.table];
    std::optional<BatchWorkspace>& space = turn.space;
    if (turn.refusal) std::rethrow_exception(turn.refusal);
    if (!space) {
      space.emplace(planned, place.row, memory_.pool(), execution_.progress_folder);
      space->restore(Budget(execution_.stop, execution_.deadline), !turn.has_filled_memory);
      turn.restoring_seconds = seconds_since(turn.try_began);
      turn.try_began = Budget::Clock::now();  // Or a large restore could use up every run's `time_per_job`.
    }
    if (turn.slice) turn.slice = std::max(*turn.slice, least_slice_of(turn));
    if (turn.slice && !(space->resumable() && may_set_aside(job, *turn.slice))) turn.slice.reset();
    const Instant start = turn.try_began;
    Budget budget(execution_.stop, std::min({execution_.deadline, deadline_after(start, time_left_for(job)),
                                             deadline_after(start, turn.slice)}));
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
    const std::size_t number = ++failures_;
    if (number <= most_reported) log_error(job_text(place) + " failed: " + cause);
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
  Pace pace_;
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
