#pragma once

#include <filesystem>
#include <string>

#include "jobs/games/game.hpp"

namespace gamesweep::jobs {

inline constexpr std::uint32_t progress_format_version = 1;

// The file in which one batch's workspace waits for the next run.
class SavedProgress {
 public:
  SavedProgress(const std::filesystem::path& folder, const Game& game, const std::string& batch);

  // Atomic and durable. Throws if the file cannot be written.
  void save(const Workspace& workspace) const;
  // False if nothing was saved. Throws, before the workspace sees a byte, if the file is damaged or not this
  // batch's.
  bool restore(Workspace& workspace) const;
  void remove() const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::string identity_;
  std::filesystem::path path_;
};

}  // namespace gamesweep::jobs
