#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <stdexcept>

#include "jobs/store/file_kind.hpp"
#include "jobs/store/results.hpp"

// Results as an HDF5 file; docs/reference/file-formats.md has the layout. Safe from any thread.
namespace gamesweep::jobs {

inline constexpr int results_format_version = 1;

// While it writes or reads a text, HDF5 holds it so many more times.
inline constexpr std::size_t copies_of_a_text = 3;
std::size_t longest_text(const Table& table, std::size_t column);

class DamagedFile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Another program has changed the answers, or may have: exit code 2.
class EditedFile : public DamagedFile {
 public:
  using DamagedFile::DamagedFile;
};

// Another program has the file open for writing, or died while it had.
class HeldFile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What is needed of a file. More may be read.
enum class Reading : std::uint8_t {
  whole,
  keys,     // Every row, for the list of jobs.
  answers,  // The jobs that were tried, with their arrays.
  heading,  // No sweep.
};

// Safe while a run is writing. Throws one of the above, ForeignFile or std::system_error; each names the
// path.
Results read_results(const std::filesystem::path& path, Reading reading = Reading::whole);

// Replaces the file atomically and durably, and keeps the notes that a user has added to it. If the old file
// has anything that the new one cannot take over, it is set aside as `NAME.aside-N`, with a warning.
// If writing fails, it throws and the old file stays whole. Thousands of sweeps or large arrays take
// seconds, so it throws Interrupted if `stop` is set while much is left.
void write_results(const Results& results, const std::filesystem::path& path,
                   const std::atomic<bool>* stop = nullptr);

}  // namespace gamesweep::jobs
