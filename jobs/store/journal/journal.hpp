#pragma once

#include <oneapi/tbb/mutex.h>

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/store/attempt.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/job_index.hpp"

namespace gamesweep::jobs {

// Appends attempts to a new journal.
class Journal {
 public:
  // Empties the file. The sweeps' keys must stay as they are.
  Journal(const std::filesystem::path& path, const std::vector<SweepResults>& sweeps);

  // Safe from any thread, and never waits for the disk.
  void add(RowRef place, const Attempt& attempt);
  // Makes all that was added durable. One thread at a time.
  void sync();

 private:
  struct OpenFrame {
    std::string payload;
    std::size_t heading_size = 0;
  };
  void seal(OpenFrame& frame);

  std::filesystem::path path_;
  const std::vector<SweepResults>* sweeps_;
  File file_;
  bool name_is_durable_ = false;

  tbb::mutex mutex_;               // Spins before it sleeps, which suits a million brief turns.
  std::vector<OpenFrame> frames_;  // One for each sweep.
  std::string sealed_;
};

}  // namespace gamesweep::jobs
