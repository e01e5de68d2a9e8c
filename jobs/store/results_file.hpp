#pragma once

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

// Another program has the file open for writing, or died while it had.
class HeldFile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What is needed of a file. More may be read.
enum class Reading : std::uint8_t {
  whole,
  keys,     // Every row, for the list of jobs. It warns of nothing, since the answers are read later.
  answers,  // The jobs that were tried, with their arrays.
  heading,  // No sweep, and no warning.
};

// Safe while a run is writing. Warns if another program has changed the answers, now or in a file that they
// came from. Throws one of the above, ForeignFile or std::system_error; each names the path.
Results read_results(const std::filesystem::path& path, Reading reading = Reading::whole);

// Replaces the file atomically and durably. If that fails, it throws and the old file stays whole.
void write_results(const Results& results, const std::filesystem::path& path);

}  // namespace gamesweep::jobs
