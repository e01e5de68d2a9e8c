#pragma once

#include <filesystem>
#include <stdexcept>

#include "jobs/store/file_kind.hpp"
#include "jobs/store/results.hpp"

// Results as an HDF5 file; docs/file-format.md has the layout. One thread at a time may call these.
namespace gamesweep::jobs {

inline constexpr int results_format_version = 1;

class DamagedFile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Safe while a run is writing. Throws one of the above, or std::system_error; each names the path.
Results read_results(const std::filesystem::path& path);

// Replaces the file atomically and durably. If that fails, it throws and the old file stays whole.
void write_results(const Results& results, const std::filesystem::path& path);

}  // namespace gamesweep::jobs
