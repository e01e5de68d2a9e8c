#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "jobs/config/plan.hpp"
#include "jobs/store/job_index.hpp"

namespace gamesweep::jobs {

inline constexpr std::uint32_t progress_format_version = 1;

// The file in which one batch's workspace waits for the next run. A run that had no room for all of it would
// save less; then the larger file stays beside the new one, until a run has room for both.
class SavedProgress {
 public:
  SavedProgress(const std::filesystem::path& folder, const Game& game, const std::string& batch);
  // Of the batch that a job belongs to.
  SavedProgress(const std::filesystem::path& folder, const PlannedSweep& planned, std::size_t job);

  // Atomic and durable. Throws if the file cannot be written.
  void save(const Workspace& workspace);
  // False if nothing was saved. Throws, before the workspace sees a byte, if the file is damaged or not this
  // batch's.
  bool restore(Workspace& workspace);
  // After `restore`: the workspace may have dropped some of it, unless so much memory is still free.
  void note_free_memory(std::size_t bytes);
  // The files are of no use, so the next save replaces them.
  void disown() { holds_all_ = true; }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  void restore_from(const std::filesystem::path& file, Workspace& workspace) const;
  void keep_larger_saves(std::uintmax_t new_size);

  std::string identity_;
  std::filesystem::path path_;
  bool is_inherited_ = true;  // Whether an earlier run wrote `path_`.
  bool holds_all_ = false;    // Whether the workspace holds all that earlier runs saved.
};

// Removes what the batches of these jobs saved, what a killed run half wrote, and then the folder if it is
// empty.
void remove_progress(const std::filesystem::path& folder, const Plan& plan, const std::vector<RowRef>& jobs);

}  // namespace gamesweep::jobs
