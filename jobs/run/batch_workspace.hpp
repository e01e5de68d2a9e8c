#pragma once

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
  // Opens the workspace of a job, and restores what an earlier run saved. An empty folder means no files.
  BatchWorkspace(const PlannedSweep& planned, std::size_t job, MemoryPool& memory,
                 const std::filesystem::path& folder);

  [[nodiscard]] Workspace* get() const { return workspace_.get(); }
  [[nodiscard]] bool resumable() const { return saved_.has_value(); }

  // Returns why it could not, or nothing.
  std::optional<std::string> save();
  // Leaves out a save that would take more than a twentieth of the time. A failure is only logged.
  void save_if_affordable();

 private:
  std::unique_ptr<Workspace> workspace_;
  std::optional<SavedProgress> saved_;
  Instant next_affordable_save_{};
};

}  // namespace gamesweep::jobs
