#include "jobs/store/saved_progress.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <stdexcept>
#include <system_error>

#include "jobs/store/checksum.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/outlook_note.hpp"

// A file is a line of text with the format's version, a line with the batch's identity, the workspace's
// bytes, and a checksum of all that.
namespace gamesweep::jobs {
namespace {

constexpr std::size_t progress_block = 1 << 18;

std::string progress_header(const std::string& identity) {
  return fmt::format("gamesweep progress {}\n{} {}\n", progress_format_version, identity.size(), identity);
}

constexpr int most_kept_saves = 3;

// Oldest and largest first: NAME.1.progress, NAME.2.progress...
std::filesystem::path kept_save(const std::filesystem::path& newest, int number) {
  return std::filesystem::path(newest).replace_extension(std::to_string(number) + ".progress");
}

// 0 if there is no such file.
std::uintmax_t size_of_save(const std::filesystem::path& file) {
  std::error_code absent;
  const std::uintmax_t size = std::filesystem::file_size(file, absent);
  return absent ? 0 : size;
}

// A job that shares nothing is a batch of its own.
std::string batch_name(const Sweep& sweep, std::size_t job) {
  std::string batch = sweep.estimate(job).batch;
  if (!batch.empty()) return batch;
  for (const Value& entry : sweep.key(job)) batch += '\t' + to_text(entry);
  return batch;
}

class ProgressFileWriter : public ProgressWriter {
 public:
  explicit ProgressFileWriter(const std::filesystem::path& path)
      : file_(path, O_WRONLY | O_CREAT | O_TRUNC) {}

  void write(std::span<const std::byte> bytes) override {
    if (buffer_.size() + bytes.size() > progress_block) flush();
    if (bytes.size() > progress_block) {
      pass_on(bytes);
    } else {
      buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    }
  }

  void finish() {
    flush();
    put(checksum_.value());
    flush();
  }

 private:
  void pass_on(std::span<const std::byte> bytes) {
    checksum_.add(bytes);
    file_.write(bytes);
  }
  void flush() {
    pass_on(buffer_);
    buffer_.clear();
  }

  File file_;
  Checksum checksum_;
  std::vector<std::byte> buffer_;
};

// The number of bytes before the checksum.
std::size_t verified_size(const std::filesystem::path& path) {
  const File file(path, O_RDONLY);
  if (file.size() >= sizeof(std::uint64_t)) {
    const std::size_t size = file.size() - sizeof(std::uint64_t);
    if (checksum_of(file, size) == file.get<std::uint64_t>(size)) return size;
  }
  throw std::runtime_error("it is damaged");
}

class ProgressFileReader : public ProgressReader {
 public:
  explicit ProgressFileReader(const std::filesystem::path& path)
      : left_(verified_size(path)), file_(path, std::ios::binary) {}

  bool read(std::span<std::byte> bytes) override {
    if (bytes.size() > left_) return false;
    left_ -= bytes.size();
    if (file_.rdbuf()->sgetn(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)) == std::ssize(bytes))
      return true;
    throw std::system_error(EIO, std::generic_category(), "it could not be read to its end");
  }

 private:
  std::size_t left_;
  std::ifstream file_;
};

}  // namespace

SavedProgress::SavedProgress(const std::filesystem::path& folder, const Game& game, const std::string& batch)
    : identity_(fmt::format("{} {} {}", game.name, game.rules_version, batch)),
      path_(folder / fmt::format("{:016x}.progress", checksum_of(identity_))) {}

SavedProgress::SavedProgress(const std::filesystem::path& folder, const PlannedSweep& planned,
                             std::size_t job)
    : SavedProgress(folder, *planned.game, batch_name(*planned.sweep, job)) {}

void SavedProgress::save(const Workspace& workspace) {
  make_folder(path_.parent_path());
  Replacement replacement(path_);
  ProgressFileWriter writer(replacement.draft());
  const std::string header = progress_header(identity_);
  writer.write(std::as_bytes(std::span(header)));
  workspace.save(writer);
  writer.finish();
  if (is_inherited_ && !holds_all_) keep_larger_saves(size_of_save(replacement.draft()));
  replacement.commit();
  is_inherited_ = false;
  for (int number = 1; holds_all_ && number <= most_kept_saves; ++number)
    std::filesystem::remove(kept_save(path_, number));
}

// The inherited file takes the place of the first kept one that is no larger, or else of the last.
void SavedProgress::keep_larger_saves(std::uintmax_t new_size) {
  const std::uintmax_t size = size_of_save(path_);
  if (size <= new_size) return;
  int number = 1;
  while (number < most_kept_saves && size_of_save(kept_save(path_, number)) > size) ++number;
  std::filesystem::rename(path_, kept_save(path_, number));
  while (++number <= most_kept_saves) std::filesystem::remove(kept_save(path_, number));
}

bool SavedProgress::restore(Workspace& workspace) {
  bool restored = false;
  for (int number = 1; number <= most_kept_saves + 1; ++number) {
    const std::filesystem::path file = number <= most_kept_saves ? kept_save(path_, number) : path_;
    if (!std::filesystem::exists(file)) continue;
    restore_from(file, workspace);
    restored = true;
  }
  holds_all_ = !restored;
  return restored;
}

// A table takes a few times the bytes that it saves, and grows while the pool lets it.
void SavedProgress::note_free_memory(std::size_t bytes) {
  std::uintmax_t saved = size_of_save(path_);
  for (int number = 1; number <= most_kept_saves; ++number) saved += size_of_save(kept_save(path_, number));
  holds_all_ = bytes >= 4 * saved;
}

void SavedProgress::restore_from(const std::filesystem::path& file, Workspace& workspace) const {
  ProgressFileReader reader(file);
  const std::string expected = progress_header(identity_);
  std::string header(expected.size(), '\0');
  if (!reader.read(std::as_writable_bytes(std::span(header))) || header != expected) {
    throw std::runtime_error("it is for another search, or from a newer gamesweep");
  }
  workspace.restore(reader);
}

void remove_progress(const std::filesystem::path& folder, const Plan& plan, const std::vector<RowRef>& jobs) {
  std::error_code ignored;
  std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder, ignored), {});
  for (const auto& file : files) {
    if (file.extension() == ".partial") std::filesystem::remove(file, ignored);
  }
  for (const RowRef job : jobs) {
    const SavedProgress progress(folder, plan.sweeps[job.table], job.row);
    if (const auto note = OutlookNote::path_beside(progress.path()); files.contains(note))
      std::filesystem::remove(note, ignored);
    if (!files.contains(progress.path())) continue;
    for (int number = 1; number <= most_kept_saves; ++number)
      std::filesystem::remove(kept_save(progress.path(), number), ignored);
    std::filesystem::remove(progress.path(), ignored);
  }
  std::filesystem::remove(folder, ignored);
}

}  // namespace gamesweep::jobs
