#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// Files that survive a crash. Failures throw std::system_error, with the path in the message.
namespace gamesweep::jobs {

class File {
 public:
  // `flags` are those of open(2).
  File(std::filesystem::path path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::size_t size() const;
  // Fills all of `bytes`, or throws.
  void read(std::size_t offset, std::span<std::byte> bytes) const;
  [[nodiscard]] std::string text(std::size_t offset, std::size_t size) const;
  template <typename Plain>
  [[nodiscard]] Plain get(std::size_t offset) const {
    Plain value{};
    read(offset, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  void sync();

 private:
  std::filesystem::path path_;
  int descriptor_;
};

// The next version of a file, written beside it. Readers see the old version or the new, never a mixture.
class Replacement {
 public:
  // Where no lock keeps others from writing the target too, the draft needs an `ending` of its own.
  explicit Replacement(std::filesystem::path target, std::string_view ending = ".partial");
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();  // Removes the draft, unless it was committed.

  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

// A file that is removed with the object.
class Scratch {
 public:
  explicit Scratch(std::filesystem::path path) : path_(std::move(path)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// `sweep.h5` and `.journal` give `sweep.h5.journal`.
std::filesystem::path with_suffix(std::filesystem::path path, std::string_view suffix);
std::filesystem::path folder_of(const std::filesystem::path& file);
// Follows symbolic links, so that every name of a file has the same lock and journal.
std::filesystem::path resolve_output(const std::filesystem::path& output);
void make_folder(const std::filesystem::path& folder);
// Makes the name of a new or renamed file durable.
void sync_folder_of(const std::filesystem::path& file);
// Empty if there is no such file.
std::string contents_of(const std::filesystem::path& path);

// For the name of a half-written file, which no other run may share. The next run with this progress
// folder gets the same ending, and so clears up after a kill.
std::string scratch_ending(const std::filesystem::path& progress_folder = {});

// A pipe or a device, which must be written through and not replaced.
bool is_stream(const std::filesystem::path& file);
// Atomically and durably, within one folder.
void move_into_place(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace gamesweep::jobs
