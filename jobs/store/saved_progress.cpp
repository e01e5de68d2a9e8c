#include "jobs/store/saved_progress.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "jobs/store/checksum.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/outlook_note.hpp"

// A file is a line of text with the format's version, a line with the batch's identity, the founder (from
// version 2 on), the workspace's bytes, and a checksum of all that.
namespace gamesweep::jobs {
namespace {

constexpr std::size_t progress_block = 1 << 18;

std::string progress_header(const std::string& identity, std::uint32_t version = progress_format_version) {
  return fmt::format("gamesweep progress {}\n{} {}\n", version, identity.size(), identity);
}

constexpr int most_kept_saves = 3;

// Oldest and largest first: NAME.1.progress, NAME.2.progress...
std::filesystem::path kept_save(const std::filesystem::path& newest, int number) {
  return std::filesystem::path(newest).replace_extension(std::to_string(number) + ".progress");
}

std::filesystem::path full_save(const std::filesystem::path& newest) {
  return std::filesystem::path(newest).replace_extension("full.progress");
}

// 0 if there is no such file.
std::uintmax_t size_of_save(const std::filesystem::path& file) {
  std::error_code absent;
  const std::uintmax_t size = std::filesystem::file_size(file, absent);
  return absent ? 0 : size;
}

std::string job_name(const Sweep& sweep, std::size_t job) {
  std::string name;
  for (const Value& entry : sweep.key(job)) name += '\t' + to_text(entry);
  return name;
}

// A job that shares nothing is a batch of its own.
std::string batch_name(const Sweep& sweep, std::size_t job) {
  const std::string batch = sweep.estimate(job).batch;
  return batch.empty() ? job_name(sweep, job) : batch;
}

[[noreturn]] void refuse_progress(const std::filesystem::path& path) {
  throw std::runtime_error(path.string() +
                           " is for another search, or from a newer gamesweep: remove it to start anew");
}

class ProgressFileWriter : public ProgressWriter {
 public:
  explicit ProgressFileWriter(const std::filesystem::path& path)
      : file_(path, O_WRONLY | O_CREAT | O_TRUNC) {}

  void write(std::span<const std::byte> bytes) override {
    if (filled_ + bytes.size() > progress_block) flush();
    if (bytes.size() > progress_block) {
      pass_on(bytes);
    } else {
      std::copy_n(bytes.data(), bytes.size(),
                  buffer_.data() + std::exchange(filled_, filled_ + bytes.size()));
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
  void flush() { pass_on(std::span(buffer_).first(std::exchange(filled_, 0))); }

  File file_;
  Checksum checksum_;
  std::vector<std::byte> buffer_ = std::vector<std::byte>(progress_block);
  std::size_t filled_ = 0;
};

// Checks the whole file when it is made.
class ProgressFileReader : public ProgressReader {
 public:
  ProgressFileReader(const std::filesystem::path& path, const std::string& identity, const Budget& budget)
      : file_(path, O_RDONLY), budget_(budget) {
    if (file_.size() < sizeof(std::uint64_t)) throw DamagedProgress(path);
    end_ = file_.size() - sizeof(std::uint64_t);
    Checksum checksum;
    while (offset_ < end_) checksum.add(next_block());
    if (checksum.value() != file_.get<std::uint64_t>(end_)) throw DamagedProgress(path);

    const std::string expected = progress_header(identity);
    const std::string header = file_.text(0, std::min(expected.size(), end_));
    offset_ = header.size();
    if (header == progress_header(identity, 1)) return;
    if (header != expected) refuse_progress(path);
    founder = file_.get<std::uint64_t>(offset_);
    offset_ += sizeof(std::uint64_t);
  }

  bool read(std::span<std::byte> bytes) override {
    if (offset_ + bytes.size() > end_ + unread_.size()) return false;
    while (!bytes.empty()) {
      if (unread_.empty()) unread_ = next_block();
      const std::size_t count = std::min(bytes.size(), unread_.size());
      std::copy_n(unread_.data(), count, bytes.data());
      unread_ = unread_.subspan(count);
      bytes = bytes.subspan(count);
    }
    return true;
  }

  [[nodiscard]] bool is_at_end() const { return offset_ == end_ && unread_.empty(); }

  std::optional<std::uint64_t> founder;

 private:
  std::span<const std::byte> next_block() {
    if (budget_.exhausted()) throw Interrupted();
    block_.resize(std::min(progress_block, end_ - offset_));
    file_.read(offset_, block_);
    offset_ += block_.size();
    return block_;
  }

  File file_;
  const Budget& budget_;
  std::size_t offset_ = 0;
  std::size_t end_ = 0;  // Where the checksum begins.
  std::vector<std::byte> block_;
  std::span<const std::byte> unread_;
};

}  // namespace

SavedProgress::SavedProgress(const std::filesystem::path& folder, const Game& game, const std::string& batch)
    : identity_(fmt::format("{} {} {}", game.name, game.rules_version, batch)),
      path_(folder / fmt::format("{:016x}.progress", checksum_of(identity_))) {}

SavedProgress::SavedProgress(const std::filesystem::path& folder, const PlannedSweep& planned,
                             std::size_t job)
    : SavedProgress(folder, *planned.game, batch_name(*planned.sweep, job)) {}

void SavedProgress::write(const Workspace& workspace, const std::filesystem::path& file) const {
  make_folder(path_.parent_path());
  ProgressFileWriter writer(file);
  const std::string header = progress_header(identity_);
  writer.write(std::as_bytes(std::span(header)));
  writer.put(founder_);
  workspace.save(writer);
  writer.finish();
}

void SavedProgress::save(const Workspace& workspace) {
  Replacement replacement(path_);
  write(workspace, replacement.draft());
  if (is_inherited_ && !holds_all_) keep_larger_saves(size_of_save(replacement.draft()));
  replacement.commit();
  is_inherited_ = false;
  used_ = path_;
  if (!holds_all_) return;
  for (int number = 1; number <= most_kept_saves; ++number) std::filesystem::remove(kept_save(path_, number));
  if (uses_full_file_) std::filesystem::remove(full_save(path_));
}

void SavedProgress::save_as_full(const Workspace* workspace) {
  const std::filesystem::path full = full_save(path_);
  if (workspace != nullptr) {
    Replacement replacement(full);
    write(*workspace, replacement.draft());
    if (size_of_save(replacement.draft()) > size_of_save(full)) replacement.commit();
  }
  if (used_.empty()) return;
  if (size_of_save(used_) > size_of_save(full)) return move_into_place(used_, full);
  std::filesystem::remove(used_);
}

// The inherited file takes the place of the first kept one that is no larger, or else of the last. A full
// table's size wavers from run to run, and a slightly smaller one has dropped only its cheapest results.
void SavedProgress::keep_larger_saves(std::uintmax_t new_size) {
  const std::uintmax_t size = size_of_save(path_);
  if (size <= new_size + new_size / 3) return;
  int number = 1;
  while (number < most_kept_saves && size_of_save(kept_save(path_, number)) > size) ++number;
  std::filesystem::rename(path_, kept_save(path_, number));
  while (++number <= most_kept_saves) std::filesystem::remove(kept_save(path_, number));
}

std::filesystem::path SavedProgress::spare_path() const {
  for (int number = 1; number <= most_kept_saves; ++number) {
    if (!exists(kept_save(path_, number))) return kept_save(path_, number);
  }
  return {};
}

// Oldest first. A workspace that keeps all takes one, the largest.
std::vector<std::filesystem::path> SavedProgress::files_to_restore(const Workspace& workspace) const {
  std::vector<std::filesystem::path> files;
  if (!std::filesystem::exists(path_.parent_path())) return files;
  if (uses_full_file_) files.push_back(full_save(path_));
  for (int number = 1; number <= most_kept_saves; ++number) files.push_back(kept_save(path_, number));
  files.push_back(path_);
  std::erase_if(files, [](const std::filesystem::path& file) { return !std::filesystem::exists(file); });
  if (workspace.keeps_all() && !files.empty()) return {*std::ranges::max_element(files, {}, size_of_save)};
  return files;
}

bool SavedProgress::restore(Workspace& workspace, const Budget& budget) {
  const std::vector<std::filesystem::path> files = files_to_restore(workspace);
  holds_all_ = files.empty() || workspace.keeps_all();
  if (files.empty()) return false;
  std::deque<ProgressFileReader> readers;
  for (const std::filesystem::path& file : files) readers.emplace_back(file, identity_, budget);
  has_read_full_file_ = files.front() == full_save(path_);
  used_ = files.back() == full_save(path_) ? "" : files.back();
  founder_ = readers.back().founder.value_or(founder_);
  for (std::size_t file = 0; file < files.size(); ++file) {
    workspace.restore(readers[file]);
    // A solver stops at a layout that it does not know, and the next save would drop all that follows.
    if (!readers[file].is_at_end()) refuse_progress(files[file]);
  }
  return true;
}

// A table takes a few times the bytes that it saves, and grows while the pool lets it.
void SavedProgress::note_free_memory(std::size_t bytes) {
  if (holds_all_) return;
  std::uintmax_t saved = size_of_save(path_) + (has_read_full_file_ ? size_of_save(full_save(path_)) : 0);
  for (int number = 1; number <= most_kept_saves; ++number) saved += size_of_save(kept_save(path_, number));
  holds_all_ = bytes >= 4 * saved;
}

std::uint64_t hash_of_job(const Sweep& sweep, std::size_t job) { return checksum_of(job_name(sweep, job)); }

void remove_progress(const std::filesystem::path& folder, const Plan& plan, const std::vector<RowRef>& jobs) {
  std::error_code ignored;
  std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder, ignored), {});
  for (const auto& file : files) {
    if (file.extension() == ".partial") std::filesystem::remove(file, ignored);
  }
  const auto remove = [&](const std::filesystem::path& file) {
    if (files.erase(file) > 0) std::filesystem::remove(file, ignored);
  };
  for (const RowRef job : jobs) {
    if (files.empty()) break;
    const SavedProgress progress(folder, plan.sweeps[job.table], job.row);
    remove(OutlookNote::path_beside(progress.path()));
    for (int number = 1; number <= most_kept_saves; ++number) remove(kept_save(progress.path(), number));
    remove(full_save(progress.path()));
    remove(progress.path());
  }
  std::filesystem::remove(folder, ignored);
}

}  // namespace gamesweep::jobs
