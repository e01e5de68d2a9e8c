#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "jobs/config/plan.hpp"
#include "jobs/run/clock.hpp"
#include "jobs/store/saved_progress.hpp"

namespace gamesweep::jobs {

// The workspace of the batch under way, and its saved progress.
class BatchWorkspace {
 public:
  // Opens the workspace of a job. An empty folder means no files.
  BatchWorkspace(const PlannedSweep& planned, std::size_t job, MemoryPool& memory,
                 const std::filesystem::path& folder);

  // Takes up what was saved, but what has filled the memory only if `with_full_file`. Throws Interrupted once
  // the budget ends. Whatever it throws, no job may use the workspace afterwards.
  void restore(const Budget& budget, bool with_full_file);

  [[nodiscard]] Workspace* get() const { return workspace_.get(); }
  [[nodiscard]] bool resumable() const { return saved_.has_value(); }
  [[nodiscard]] bool is_restored() const { return is_restored_; }
  // Whether it holds what an earlier run did for another job of the batch.
  [[nodiscard]] bool is_another_jobs() const { return saved_ && saved_->founder() != job_hash_; }

  // These three return why they could not, or nothing.
  std::optional<std::string> save();
  // Leaves out a save that would take more than a twentieth of the time.
  std::optional<std::string> save_if_affordable();
  // When memory has run out. Unless the batch ran `alone`, there may be more at the next attempt.
  std::optional<std::string> save_after_shortage(bool alone);

 private:
  const Sweep* sweep_;
  std::size_t job_;
  std::uint64_t job_hash_ = 0;
  MemoryPool* memory_;
  std::unique_ptr<Workspace> workspace_;
  std::optional<SavedProgress> saved_;
  bool is_restored_ = false;
  Instant next_affordable_save_{};
};

}  // namespace gamesweep::jobs
