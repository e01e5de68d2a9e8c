#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "jobs/config/plan.hpp"
#include "jobs/store/job_index.hpp"

namespace gamesweep::jobs {

inline constexpr std::uint32_t progress_format_version = 2;

// A file whose checksum is wrong.
class DamagedProgress : public std::runtime_error {
 public:
  explicit DamagedProgress(std::filesystem::path path)
      : std::runtime_error("it is damaged"), file(std::move(path)) {}

  std::filesystem::path file;
};

// The file in which one batch's workspace waits for the next run. A run that had no room for all of it would
// save less; then the larger file stays beside the new one, until a run has room for both.
//
// A workspace that has filled the memory goes to the batch's *full* file. The jobs that follow in that run do
// without it, and a later run takes it up.
class SavedProgress {
 public:
  SavedProgress(const std::filesystem::path& folder, const Game& game, const std::string& batch);
  // Of the batch that a job belongs to.
  SavedProgress(const std::filesystem::path& folder, const PlannedSweep& planned, std::size_t job);

  // Atomic and durable. Throws if the file cannot be written.
  void save(const Workspace& workspace);
  // False if nothing was saved. Throws DamagedProgress before the workspace sees a byte. Also throws if a
  // file is another batch's or has more than the workspace can read, and Interrupted once the budget ends.
  bool restore(Workspace& workspace, const Budget& budget = Budget());
  // After `restore`: the workspace may have dropped some of it, unless so much memory is still free.
  void note_free_memory(std::size_t bytes);

  // Makes the full file the largest of itself, the workspace, and the save that this has read or written,
  // which goes. The workspace is null if it did not fit even to be restored.
  void save_as_full(const Workspace* workspace);
  // Before `restore`.
  void leave_full_file() { uses_full_file_ = false; }
  [[nodiscard]] bool has_read_full_file() const { return has_read_full_file_; }

  // A hash of the job for which the workspace was first opened, in whatever run. `restore` replaces it with
  // the saved one.
  void set_founder(std::uint64_t job) { founder_ = job; }
  [[nodiscard]] std::uint64_t founder() const { return founder_; }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // A free name for one more save, which `restore` weighs with the others. Empty if there is none.
  [[nodiscard]] std::filesystem::path spare_path() const;

 private:
  [[nodiscard]] std::vector<std::filesystem::path> files_to_restore(const Workspace& workspace) const;
  void write(const Workspace& workspace, const std::filesystem::path& file) const;
  void keep_larger_saves(std::uintmax_t new_size);

  std::string identity_;
  std::filesystem::path path_;
  std::uint64_t founder_ = 0;
  bool is_inherited_ = true;    // Whether an earlier run wrote `path_`.
  bool holds_all_ = false;      // Whether the workspace holds all that earlier runs saved.
  std::filesystem::path used_;  // The last save that it read or wrote, but for the full file.
  bool uses_full_file_ = true;
  bool has_read_full_file_ = false;
};

// Of its key.
std::uint64_t hash_of_job(const Sweep& sweep, std::size_t job);

// Removes what the batches of these jobs saved, what a killed run half wrote, and then the folder if it is
// empty.
void remove_progress(const std::filesystem::path& folder, const Plan& plan, const std::vector<RowRef>& jobs);

}  // namespace gamesweep::jobs
