#include "jobs/games/zigzag/certificates/checker.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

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

}  // namespace

std::optional<verify::Verified> run_checker(const std::filesystem::path& path, const CheckLimits& limits) {
  const File file(path, O_RDONLY);
  std::string streamed;
  verify::Source source{file.size(),
                        [&](std::uint64_t offset, std::size_t count) { return file.text(offset, count); }};
  if (!is_regular_file(path)) {
    streamed = read_stream(file, path, limits.memory / 4);  // A growing string is briefly there twice.
    source = {streamed.size(),
              [&](std::uint64_t offset, std::size_t count) { return streamed.substr(offset, count); }};
  }
  if (source.size < verify::magic.size() || source.read(0, verify::magic.size()) != verify::magic)
    return std::nullopt;
  return verify::check_certificate(source, {limits.memory - streamed.size(), limits.threads, [&] {
                                              return limits.budget != nullptr && limits.budget->exhausted();
                                            }});
}

}  // namespace gamesweep::jobs
