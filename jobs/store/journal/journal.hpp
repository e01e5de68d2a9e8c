#pragma once

#include <oneapi/tbb/mutex.h>

#include <exception>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "jobs/store/attempt.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/job_index.hpp"

namespace gamesweep::jobs {

// Appends attempts to a new journal.
class Journal {
 public:
  // Replaces the file. The sweeps' keys must stay as they are.
  Journal(const std::filesystem::path& path, const std::vector<SweepResults>& sweeps);

  // Safe from any thread, and waits for the disk only when megabytes are unwritten. The next `sync`
  // throws if that failed.
  void add(RowRef place, const Attempt& attempt);
  // Makes all that was added durable. One thread at a time.
  void sync();

 private:
  struct OpenFrame {
    std::string payload;
    std::size_t heading_size = 0;
  };
  void seal(OpenFrame& frame);
  void write_sealed();
  void write_unless_failed(const std::function<void()>& write);

  std::filesystem::path path_;
  const std::vector<SweepResults>* sweeps_;
  std::mutex file_mutex_;  // Guards the next three.
  File file_;
  bool has_unsynced_ = false;
  std::exception_ptr failure_;  // A journal must not go on after half a frame.
  bool name_is_durable_ = false;

  tbb::mutex mutex_;               // Spins before it sleeps, which suits a million brief turns.
  std::vector<OpenFrame> frames_;  // One for each sweep.
  std::string sealed_;
};

}  // namespace gamesweep::jobs
