#include "jobs/run/run.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "jobs/run/answer_room.hpp"
#include "jobs/run/answer_saver.hpp"
#include "jobs/run/excerpt.hpp"
#include "jobs/run/executor.hpp"
#include "jobs/run/inherited_progress.hpp"
#include "jobs/run/patience.hpp"
#include "jobs/run/preparation.hpp"
#include "jobs/store/certificate_files.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/provenance.hpp"
#include "jobs/store/saved_progress.hpp"
#include "jobs/store/solved_positions.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

struct Resumed {
  JobTracker tracker;
  std::size_t journal_rows;  // Of the run's own output.
};

Resumed gather_answers(const Plan& plan, const RunSettings& settings, const std::optional<Excerpt>& excerpt) {
  AnswerCollector collector(blank_sweeps(plan));
  Provenance provenance;
  std::size_t journal_rows = 0;
  if (!settings.output.empty()) {
    // Even a fresh run replaces only a file of ours.
    const StoredOutput own(settings.output, settings.fresh ? Reading::heading : Reading::answers,
                           StoredOutput::IfEdited::skip);
    if (!settings.fresh) journal_rows = own.add_to(collector, AnswerCollector::Others::retain, provenance);
  }
  for (const auto& other : settings.reuse)
    StoredOutput(other).add_to(collector, AnswerCollector::Others::ignore, provenance);
  Resumed resumed{JobTracker(plan, std::move(collector), settings.shard, excerpt), journal_rows};
  if (!settings.output.empty())
    CertificateFiles(settings.output, settings.reuse).reopen_unproved(resumed.tracker.results());
  inherit_past(resumed.tracker.results().provenance, provenance);
  return resumed;
}

Resumed resume(const Plan& plan, const RunSettings& settings, const std::atomic<bool>* stop,
               const std::optional<Excerpt>& excerpt = {}) {
  std::optional<Resumed> resumed;
  prepare_within(settings, stop, "listing the jobs with their earlier answers",
                 [&](MemoryAccount&) { resumed.emplace(gather_answers(plan, settings, excerpt)); });
  return *std::move(resumed);
}

void announce(const JobTracker& tracker, const RunSettings& settings) {
  const Results& results = tracker.results();
  const JobCounts tally = tracker.tally();
  std::size_t skipped = 0;
  for (const SweepResults& sweep : results.sweeps) skipped += sweep.skipped;
  std::string line = counted(tally.jobs(), "job");
  if (results.shard.count > 1)
    line += " in shard " + std::to_string(results.shard.index) + "/" + std::to_string(results.shard.count);
  if (skipped > 0) line += " (" + counted(skipped, "impossible combination") + " skipped)";
  const std::string ranks = settings.share_out ? counted(settings.ranks, "rank") + ", each with " : "";
  log_info(line + ": " + std::to_string(tally.count(Status::solved)) + " done before, " +
           std::to_string(tally.unsolved()) + " to run on " + ranks +
           counted(settings.resources.threads, "thread") + " within " + size_text(settings.resources.memory));
  report_retained(results);
}

// An output that lists other jobs too goes on doing so.
bool writes_excerpt(const Plan& plan, const RunSettings& settings) {
  if (settings.shard.count == 1 || !is_large(plan)) return false;
  if (settings.fresh) return true;
  const StoredOutput own(settings.output, Reading::heading, StoredOutput::IfEdited::skip);
  return !own.published() || (own.published()->excerpt && own.published()->shard == settings.shard);
}

JobTracker run_listed_jobs(const Plan& plan, const RunSettings& settings, std::atomic<bool>& stop,
                           const std::optional<Excerpt>& excerpt) {
  check_tables_fit(plan, settings.resources);
  const std::filesystem::path output = resolve_output(settings.output);
  const OutputLock lock(output);
  auto [tracker, journal_rows] = resume(plan, settings, &stop, excerpt);
  AnswerRoom room(tracker, settings.resources, stop,
                  settings.share_out ? 3 * message_bytes(settings.resources) : 0);
  announce(tracker, settings);
  if (settings.fresh) {
    std::filesystem::remove(journal_of(output));
    std::filesystem::remove_all(progress_folder_of(output));
  }
  CertificateFiles(settings.output, settings.reuse).bring_all(tracker.results());
  std::vector<Job> jobs = tracker.unsolved_jobs();
  inherit_progress(output, settings.reuse, plan, tracker.results(), jobs);
  stamp(tracker.results().provenance, settings.command);
  if (!jobs.empty()) extend_history(tracker.results().provenance);

  AnswerSaver saver(tracker, settings, room, stop);
  // A new journal replaces the old one, and must never be read together with answers that were discarded.
  if (journal_rows > 0 || (settings.fresh && std::filesystem::exists(output))) saver.publish();
  Execution execution = execution_for(plan, settings, stop);
  execution.progress_folder = progress_folder_of(output);
  execution.record = [&](RowRef place, Attempt attempt) { saver.record(place, std::move(attempt)); };
  saver.start();
  const std::exception_ptr failure = settings.share_out
                                         ? settings.share_out(std::move(jobs), room.account(), execution)
                                         : execute(plan, std::move(jobs), room.account(), execution);
  saver.finish();

  // Only now, when the answers that make it needless are durable.
  if (std::filesystem::exists(execution.progress_folder))
    remove_progress(execution.progress_folder, plan, tracker.solved_batches());
  if (failure) std::rethrow_exception(failure);
  room.check_not_full();
  std::set<const Game*> games;
  for (const PlannedSweep& planned : plan.sweeps) games.insert(planned.game);
  for (const Game* game : games) check_options_agree(tracker.results(), *game);
  return std::move(tracker);
}

}  // namespace

Execution execution_for(const Plan& plan, const RunSettings& settings, std::atomic<bool>& stop) {
  return {.threads = settings.resources.threads,
          .stop = &stop,
          .deadline = deadline_after(settings.started, settings.time_limit),
          .time_per_job = plan.limits.time_per_job,
          .least_slice = least_slice(settings.time_limit),
          .save_every = settings.save_every,
          .output_folder = folder_of(resolve_output(settings.output)),
          .certificate = settings.certificate};
}

JobTracker survey(const Plan& plan, const RunSettings& settings) {
  check_tables_fit(plan, settings.resources);
  return resume(plan, settings, nullptr).tracker;
}

JobTracker solve_plan(const Plan& plan, const RunSettings& settings, std::atomic<bool>& stop) {
  check_tables_fit(plan, settings.resources);
  JobTracker tracker = resume(plan, settings, &stop).tracker;
  AnswerRoom room(tracker, settings.resources, stop);
  std::mutex mutex;
  Execution execution = execution_for(plan, settings, stop);
  execution.record = [&](RowRef place, Attempt attempt) {
    const std::scoped_lock lock(mutex);
    tracker.record(place, std::move(attempt));
    room.note_answer();
  };
  if (const auto failure = execute(plan, tracker.unsolved_jobs(), room.account(), execution))
    std::rethrow_exception(failure);
  room.check_not_full();
  tracker.refresh_derived_tables();
  return tracker;
}

JobTracker run_plan(const Plan& plan, const RunSettings& settings, std::atomic<bool>& stop) {
  if (!writes_excerpt(plan, settings)) return run_listed_jobs(plan, settings, stop, {});
  Plan own_jobs;
  prepare_within(settings, &stop, "choosing the shard's jobs",
                 [&](MemoryAccount&) { own_jobs = excerpt_of(plan, settings.shard); });
  return run_listed_jobs(own_jobs, settings, stop, Excerpt{plan.file.string(), plan_digest(plan)});
}

}  // namespace gamesweep::jobs
