#pragma once

#include <oneapi/tbb/mutex.h>

#include <atomic>
#include <exception>
#include <functional>
#include <optional>

#include "jobs/run/answer_room.hpp"
#include "jobs/run/periodic.hpp"
#include "jobs/run/run.hpp"
#include "jobs/store/journal/journal.hpp"

namespace gamesweep::jobs {

// Keeps a run's answers safe: in the journal within half a second, and in the results file at intervals.
// If the disk fails, it sets `stop`, and `finish` throws.
class AnswerSaver {
 public:
  AnswerSaver(JobTracker& tracker, const RunSettings& settings, AnswerRoom& room, std::atomic<bool>& stop);

  // Throws Interrupted, as `write_results` does, unless it was the answers that stopped the run.
  void publish() { write_file(room_->is_full() ? nullptr : stop_); }
  // Begins a new journal.
  void start();
  // Safe from any thread, between `start` and `finish`.
  void record(RowRef place, Attempt attempt);
  // Publishes, and removes the journal. After a stop, if the file would take long, the journal stays instead.
  void finish();

 private:
  void write_file(const std::atomic<bool>* stop);
  void publish_unless_stopped();
  double publish_news();
  [[nodiscard]] double publishing_pause(double publishing_seconds) const;
  void guarded(std::exception_ptr& failure, const std::function<void()>& chore);

  JobTracker* tracker_;
  const RunSettings* settings_;
  std::filesystem::path output_;
  std::atomic<bool>* stop_;

  tbb::mutex mutex_;  // Guards the tracker, apart from its keys.
  bool has_news_ = true;
  AnswerRoom* room_;

  std::optional<Journal> journal_;
  std::exception_ptr journal_failure_;
  std::exception_ptr publish_failure_;
  std::optional<Periodic> syncer_;
  std::optional<Periodic> publisher_;
};

}  // namespace gamesweep::jobs
