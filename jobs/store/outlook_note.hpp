#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gamesweep::jobs {

// What a long job last said of itself, for `status`. It lies beside its batch's saved progress. No answer
// rests on it, so one that cannot be read counts as none.
struct OutlookNote {
  std::string job;     // As `describe_job` gives it.
  double seconds = 0;  // Over all runs.
  std::string text;

  static std::filesystem::path path_beside(std::filesystem::path progress) {
    return progress.replace_extension(".outlook");
  }
  static std::optional<OutlookNote> read(const std::filesystem::path& file);
  // Those in a folder of saved progress, which need not exist.
  static std::vector<OutlookNote> read_all(const std::filesystem::path& folder);

  // Atomic. Throws std::system_error.
  void write(const std::filesystem::path& file) const;
};

}  // namespace gamesweep::jobs
