#pragma once

#include <sys/types.h>

#include <filesystem>
#include <istream>
#include <optional>

#include "jobs/store/durable_file.hpp"

namespace gamesweep::jobs {

// The sole right to write an output. The system takes it back when the process ends, however that happens.
// Where the system has no locks that all machines obey, it belongs to whoever made the lock file, and passes
// to another process only if that can see that the holder is dead.
class OutputLock {
 public:
  // Creates the folder. Throws if another process has the lock, and WouldOverwrite if something else has the
  // name of the lock, the journal or the saved progress.
  explicit OutputLock(const std::filesystem::path& output);
  ~OutputLock();

  static bool is_held(const std::filesystem::path& output);

 private:
  bool open_file();
  bool take(bool is_new);

  std::filesystem::path path_;
  std::optional<File> file_;
};

// Whether the device is mounted so that a lock holds on this machine alone. `mounts` is /proc/self/mountinfo.
bool has_local_locks(dev_t device, std::istream&& mounts);

}  // namespace gamesweep::jobs
