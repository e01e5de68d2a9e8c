#pragma once

#include <filesystem>
#include <string>

#include "jobs/config/plan.hpp"
#include "jobs/store/job_index.hpp"

namespace gamesweep::jobs {

inline constexpr std::uint32_t progress_format_version = 1;

// The file in which one batch's workspace waits for the next run.
class SavedProgress {
 public:
  SavedProgress(const std::filesystem::path& folder, const Game& game, const std::string& batch);
  // Of the batch that a job belongs to.
  SavedProgress(const std::filesystem::path& folder, const PlannedSweep& planned, std::size_t job);

  // Atomic and durable. Throws if the file cannot be written.
  void save(const Workspace& workspace) const;
  // False if nothing was saved. Throws, before the workspace sees a byte, if the file is damaged or not this
  // batch's.
  bool restore(Workspace& workspace) const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::string identity_;
  std::filesystem::path path_;
};

// Removes what the batches of these jobs saved, what a killed run half wrote, and then the folder if it is
// empty.
void remove_progress(const std::filesystem::path& folder, const Plan& plan, const std::vector<RowRef>& jobs);

}  // namespace gamesweep::jobs
