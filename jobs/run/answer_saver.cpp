#include "jobs/run/answer_saver.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "jobs/store/output.hpp"
#include "jobs/store/provenance.hpp"
#include "jobs/store/results_file.hpp"

namespace gamesweep::jobs {
namespace {

constexpr double longest_sync_pause = 0.5;
// Workers that finish a job wait while the file is written, so that gets a small share of the time.
constexpr double pause_per_publishing_second = 30;
constexpr double publishing_seconds_per_row = 5e-7;
constexpr double publishing_seconds_per_sweep = 2e-3;

}  // namespace

AnswerSaver::AnswerSaver(JobTracker& tracker, const RunSettings& settings, AnswerRoom& room,
                         std::atomic<bool>& stop)
    : tracker_(&tracker),
      settings_(&settings),
      output_(resolve_output(settings.output)),
      stop_(&stop),
      room_(&room) {}

void AnswerSaver::write_file(const std::atomic<bool>* stop) {
  Provenance& provenance = tracker_->results().provenance;
  stamp(provenance, settings_->command);
  provenance.threads = static_cast<std::int64_t>(settings_->resources.threads);
  provenance.memory_bytes = static_cast<std::int64_t>(settings_->resources.memory);
  provenance.wall_seconds = seconds_since(settings_->started);
  tracker_->refresh_derived_tables();
  write_results(tracker_->results(), output_, stop);
  has_news_ = false;
}

void AnswerSaver::publish_unless_stopped() {
  guarded(publish_failure_, [&] {
    try {
      publish();
    } catch (const Interrupted&) {
      has_news_ = true;
    }
  });
}

// After a failure the chore is never tried again: a journal must not go on after half a frame.
void AnswerSaver::guarded(std::exception_ptr& failure, const std::function<void()>& chore) {
  try {
    if (!failure) chore();
  } catch (const std::exception&) {
    failure = std::current_exception();
    *stop_ = true;
  }
}

double AnswerSaver::publish_news() {
  const std::scoped_lock lock(mutex_);
  const Instant start = Budget::Clock::now();
  if (has_news_) publish_unless_stopped();
  return publishing_pause(seconds_since(start));
}

// Short at first, so that a young run soon has a file to look at.
double AnswerSaver::publishing_pause(double publishing_seconds) const {
  const double usual = std::min(std::max(1.0, seconds_since(settings_->started) / 2), settings_->save_every);
  return std::max(usual, pause_per_publishing_second * publishing_seconds);
}

void AnswerSaver::start() {
  journal_.emplace(journal_of(output_), tracker_->results().sweeps);
  const double sync_pause = std::min(longest_sync_pause, settings_->save_every);
  syncer_.emplace(sync_pause, [this, sync_pause] {
    guarded(journal_failure_, [&] { journal_->sync(); });
    return sync_pause;
  });
  double seconds = 0;
  for (const SweepResults& sweep : tracker_->results().sweeps)
    seconds +=
        publishing_seconds_per_sweep + publishing_seconds_per_row * static_cast<double>(sweep.jobs.size());
  publisher_.emplace(publishing_pause(seconds), [this] { return publish_news(); });
}

void AnswerSaver::record(RowRef place, Attempt attempt) {
  // No other thread writes this row.
  if (was_tried(tracker_->results().sweeps[place.table].jobs, place.row)) {
    const std::scoped_lock lock(mutex_);
    tracker_->add_earlier_attempts(place, attempt);
  }
  journal_->add(place, attempt);
  const std::scoped_lock lock(mutex_);
  tracker_->record(place, std::move(attempt));
  room_->note_answer();
  has_news_ = true;
}

void AnswerSaver::finish() {
  publisher_.reset();
  // The syncer goes on meanwhile, since a large file takes long to write.
  if (has_news_) publish_unless_stopped();
  syncer_.reset();
  if (has_news_ || publish_failure_) {
    guarded(journal_failure_, [&] { journal_->sync(); });
    // Without a sound journal, even a stop waits for the file.
    if (journal_failure_) guarded(publish_failure_, [&] { write_file(nullptr); });
    if (publish_failure_) std::rethrow_exception(publish_failure_);
    if (!journal_failure_) return;
  }
  journal_.reset();
  std::filesystem::remove(journal_of(output_));
  if (journal_failure_) std::rethrow_exception(journal_failure_);
}

}  // namespace gamesweep::jobs
