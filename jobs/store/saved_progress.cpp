#include "jobs/store/saved_progress.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <fstream>
#include <set>
#include <stdexcept>

#include "jobs/store/checksum.hpp"
#include "jobs/store/durable_file.hpp"

// A file is a line of text with the format's version, a line with the batch's identity, the workspace's
// bytes, and a checksum of all that.
namespace gamesweep::jobs {
namespace {

constexpr std::size_t progress_block = 1 << 18;

std::string progress_header(const std::string& identity) {
  return fmt::format("gamesweep progress {}\n{} {}\n", progress_format_version, identity.size(), identity);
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
    return file_.rdbuf()->sgetn(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)) ==
           std::ssize(bytes);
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

void SavedProgress::save(const Workspace& workspace) const {
  make_folder(path_.parent_path());
  Replacement replacement(path_);
  ProgressFileWriter writer(replacement.draft());
  const std::string header = progress_header(identity_);
  writer.write(std::as_bytes(std::span(header)));
  workspace.save(writer);
  writer.finish();
  replacement.commit();
}

bool SavedProgress::restore(Workspace& workspace) const {
  if (!std::filesystem::exists(path_)) return false;
  ProgressFileReader reader(path_);
  const std::string expected = progress_header(identity_);
  std::string header(expected.size(), '\0');
  if (!reader.read(std::as_writable_bytes(std::span(header))) || header != expected) {
    throw std::runtime_error("it is for another search, or from a newer gamesweep");
  }
  workspace.restore(reader);
  return true;
}

void remove_progress(const std::filesystem::path& folder, const Plan& plan, const std::vector<RowRef>& jobs) {
  std::error_code ignored;
  std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder, ignored), {});
  for (const auto& file : files) {
    if (file.extension() == ".partial") std::filesystem::remove(file, ignored);
  }
  for (const RowRef job : jobs) {
    const SavedProgress progress(folder, plan.sweeps[job.table], job.row);
    if (files.contains(progress.path())) std::filesystem::remove(progress.path(), ignored);
  }
  std::filesystem::remove(folder, ignored);
}

}  // namespace gamesweep::jobs
