#include "jobs/store/durable_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>
#include <tuple>
#include <utility>

#include "jobs/store/checksum.hpp"

namespace gamesweep::jobs {
namespace {

[[noreturn]] void fail_on_file(const char* action, const std::filesystem::path& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          std::string("cannot ") + action + " " + path.string());
}

}  // namespace

File::File(std::filesystem::path path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail_on_file((flags & O_ACCMODE) == O_RDONLY ? "read" : "write", path_);
}

File::~File() { ::close(descriptor_); }

std::size_t File::size() const {
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0) fail_on_file("read", path_);
  return static_cast<std::size_t>(status.st_size);
}

void File::read(std::size_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count == 0) errno = ENODATA;
    if (count > 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(count));
      offset += static_cast<std::size_t>(count);
    } else if (errno != EINTR) {
      fail_on_file("read", path_);
    }
  }
}

std::string File::text(std::size_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  read(offset, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

void File::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      fail_on_file("write", path_);
    }
  }
}

void File::sync() {
  // EINVAL: some file systems cannot sync a folder.
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail_on_file("write", path_);
}

Replacement::Replacement(std::filesystem::path target, std::string_view ending)
    : target_(std::move(target)), draft_(with_suffix(target_, ending)) {}

Replacement::~Replacement() {
  if (draft_.empty()) return;
  // After a failed write HDF5 may keep the file open, and its room is needed for the journal.
  std::ignore = ::truncate(draft_.c_str(), 0);
  ::unlink(draft_.c_str());
}

void Replacement::commit() {
  File(draft_, O_WRONLY).sync();
  std::error_code absent;
  const auto old = std::filesystem::status(target_, absent);
  if (!absent) std::filesystem::permissions(draft_, old.permissions(), absent);
  if (::rename(draft_.c_str(), target_.c_str()) != 0) fail_on_file("replace", target_);
  draft_.clear();
  sync_folder_of(target_);
}

std::filesystem::path with_suffix(std::filesystem::path path, std::string_view suffix) {
  return path += suffix;
}

std::filesystem::path folder_of(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

std::filesystem::path resolve_output(const std::filesystem::path& output) {
  constexpr int most_links = 40;
  std::filesystem::path path = output;
  std::error_code not_a_link;
  for (int links = 0; links < most_links && std::filesystem::is_symlink(path, not_a_link); ++links) {
    path = path.parent_path() / std::filesystem::read_symlink(path);
  }
  return path;
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot create the folder " + folder.string());
}

void sync_folder_of(const std::filesystem::path& file) {
  File(folder_of(file), O_RDONLY | O_DIRECTORY).sync();
}

std::string contents_of(const std::filesystem::path& path) {
  std::string contents;
  try {
    const File file(path, O_RDONLY);
    std::array<char, 1 << 14> block{};
    while (const ssize_t count = ::read(file.descriptor(), block.data(), block.size())) {
      if (count > 0) {
        contents.append(block.data(), static_cast<std::size_t>(count));
      } else if (errno != EINTR) {
        fail_on_file("read", path);
      }
    }
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory && error.code() != std::errc::not_a_directory)
      throw;
  }
  return contents;
}

Scratch::~Scratch() {
  std::error_code absent;
  std::filesystem::remove(path_, absent);
}

std::string scratch_ending(const std::filesystem::path& progress_folder) {
  std::random_device random;
  const std::uint64_t tag = progress_folder.empty() ? std::uint64_t{random()} << 32U | random()
                                                    : checksum_of(absolute(progress_folder).string());
  return fmt::format(".{:012x}.partial", tag >> 16U);
}

bool is_stream(const std::filesystem::path& file) {
  std::error_code absent;
  const std::filesystem::file_status status = std::filesystem::status(file, absent);
  return exists(status) && !is_regular_file(status);
}

void move_into_place(const std::filesystem::path& from, const std::filesystem::path& to) {
  File(from, O_RDONLY).sync();
  std::filesystem::rename(from, to);
  sync_folder_of(to);
}

}  // namespace gamesweep::jobs
