#include "jobs/games/zigzag/certificates/checker.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "jobs/store/checksum.hpp"
#include "jobs/store/durable_file.hpp"

namespace gamesweep::jobs {
namespace {

// Stops at the first block of anything that is no certificate, however long it is.
std::string read_stream(const File& file, const std::filesystem::path& path, std::size_t most_bytes) {
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (verify::magic.starts_with(std::string_view(bytes).substr(0, verify::magic.size()))) {
    const ssize_t count = ::read(file.descriptor(), block.data(), block.size());
    if (count == 0) break;
    if (count < 0 && errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
    if (count > 0) bytes.append(block.data(), static_cast<std::size_t>(count));
    if (bytes.size() > most_bytes) throw verify::TooLittleMemory();
  }
  return bytes;
}

verify::Source source_of(const File& file) {
  return {file.size(), [&](std::uint64_t offset, std::size_t count) { return file.text(offset, count); }};
}

// A bookmark's file is the heading, the checker's bytes, and a checksum of both.
bool is_sound_bookmark(const std::filesystem::path& path, const std::string& heading) {
  if (!exists(path)) return false;
  const File file(path, O_RDONLY);
  if (file.size() < heading.size() + sizeof(std::uint64_t) || file.text(0, heading.size()) != heading)
    return false;
  const std::size_t size = file.size() - sizeof(std::uint64_t);
  return checksum_of(file, size) == file.get<std::uint64_t>(size);
}

void seal_bookmark(std::ofstream& stream, Replacement& replacement) {
  stream.close();
  if (!stream)
    throw std::system_error(errno, std::generic_category(), "cannot write " + replacement.draft().string());
  File file(replacement.draft(), O_RDWR | O_APPEND);
  const std::uint64_t checksum = checksum_of(file, file.size());
  file.write(std::as_bytes(std::span(&checksum, 1)));
  replacement.commit();
}

}  // namespace

verify::Means means_within(const CheckLimits& limits) {
  return {limits.memory, limits.threads,
          [budget = limits.budget] { return budget != nullptr && budget->exhausted(); }};
}

verify::Means means_of_job(std::size_t memory, Budget& budget, std::uint64_t work_per_report) {
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  verify::Means means = means_within({memory, threads, &budget});
  means.note_progress = [&budget, work_per_report] { budget.add_work(work_per_report); };
  return means;
}

void check_from_bookmark(const std::filesystem::path& path, std::uint64_t checksum,
                         const std::filesystem::path& bookmark, verify::Means means) {
  const std::string heading = fmt::format("gamesweep check 1\n{:016x}\n", checksum);
  std::ifstream earlier;
  if (is_sound_bookmark(bookmark, heading)) {
    earlier.open(bookmark, std::ios::binary);
    means.bookmark = &earlier.seekg(std::ssize(heading));
  }
  Replacement replacement(bookmark);
  std::ofstream later(replacement.draft(), std::ios::binary);
  means.new_bookmark = &(later << heading);
  try {
    verify::check_certificate(source_of(File(path, O_RDONLY)), means);
  } catch (...) {
    if (later.tellp() != std::ssize(heading)) seal_bookmark(later, replacement);
    throw;
  }
}

std::optional<verify::Verified> run_checker(const std::filesystem::path& path, verify::Means means) {
  const File file(path, O_RDONLY);
  std::string streamed;
  verify::Source source = source_of(file);
  if (!is_regular_file(path)) {
    streamed = read_stream(file, path, means.memory / 4);  // A growing string is briefly there twice.
    source = {streamed.size(),
              [&](std::uint64_t offset, std::size_t count) { return streamed.substr(offset, count); }};
  }
  if (source.size < verify::magic.size() || source.read(0, verify::magic.size()) != verify::magic)
    return std::nullopt;
  means.memory -= streamed.size();
  return verify::check_certificate(source, means);
}

}  // namespace gamesweep::jobs
