#include "jobs/store/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <set>
#include <system_error>
#include <tuple>
#include <utility>

#include "jobs/input/quantities.hpp"
#include "jobs/store/journal/frame.hpp"
#include "jobs/store/provenance.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/store/stale_retry.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view shard_infix = ".shard-";

std::filesystem::path lock_of(const std::filesystem::path& output) { return with_suffix(output, ".lock"); }

constexpr FileKind lock_kind{"a lock", "gamesweep lock 1\n"};

// Such as " (process 41 on node7)". A lock file is only a hint, and may be empty.
std::string holder_of(const std::filesystem::path& lock) {
  const std::string text = contents_of(lock);
  if (!text.starts_with(lock_kind.opening) || !text.ends_with('\n')) return "";
  return " (" +
         terminal_text(text.substr(lock_kind.opening.size(), text.size() - lock_kind.opening.size() - 1)) +
         ")";
}

void sign_lock(File& lock) {
  const std::string text =
      std::string(lock_kind.opening) + "process " + std::to_string(::getpid()) + " on " + host_name() + "\n";
  // On a full disk the lock holds all the same.
  if (::ftruncate(lock.descriptor(), 0) == 0)
    std::ignore = ::write(lock.descriptor(), text.data(), text.size());
}

std::unique_ptr<File> open_if_there(const std::filesystem::path& path) try {
  return std::make_unique<File>(path, O_RDONLY | O_NONBLOCK);
} catch (const std::system_error& error) {
  if (error.code() != std::errc::no_such_file_or_directory && error.code() != std::errc::not_a_directory)
    throw;
  return nullptr;
}

void check_companions(const std::filesystem::path& output) {
  check_journal_replaceable(journal_of(output));
  check_replaceable(lock_of(output), lock_kind);
  const std::filesystem::path folder = progress_folder_of(output);
  if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder))
    throw WouldOverwrite(folder.string() +
                         " exists, and is not a folder of saved progress; it is left as it is");
}

struct flock whole_file_lock() {
  struct flock request{};
  request.l_type = F_WRLCK;
  request.l_whence = SEEK_SET;
  return request;
}

bool still_has_name(const File& file, const std::filesystem::path& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(file.descriptor(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

std::filesystem::path journal_of(const std::filesystem::path& output) {
  return with_suffix(output, ".journal");
}

std::filesystem::path progress_folder_of(const std::filesystem::path& output) {
  return with_suffix(output, ".progress");
}

std::optional<Shard> shard_of(std::string_view index, std::string_view count) {
  const Shard shard{static_cast<std::size_t>(parse_integer(index).value_or(-1)),
                    static_cast<std::size_t>(parse_integer(count).value_or(0))};
  return shard.index < shard.count && shard.count <= Shard::largest_count ? std::optional(shard)
                                                                          : std::nullopt;
}

std::filesystem::path shard_file(const std::filesystem::path& whole, Shard shard) {
  return whole.parent_path() /
         (whole.stem().string() + std::string(shard_infix) + std::to_string(shard.index) + "-of-" +
          std::to_string(shard.count) + whole.extension().string());
}

std::optional<Shard> shard_in_name(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  const std::size_t infix = name.rfind(shard_infix);
  if (infix == std::string::npos) return std::nullopt;
  std::string numbers = name.substr(infix + shard_infix.size());
  numbers = numbers.substr(0, numbers.find('.'));
  const std::size_t of = numbers.find("-of-");
  if (of == std::string::npos) return std::nullopt;
  return shard_of(numbers.substr(0, of), numbers.substr(of + 4));
}

std::vector<std::filesystem::path> existing_shard_files(const std::filesystem::path& whole) {
  std::set<std::filesystem::path> files;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder_of(whole), no_folder)) {
    const auto shard = shard_in_name(entry.path());
    if (!shard) continue;
    const std::filesystem::path file = shard_file(whole, *shard);
    const std::filesystem::path name = entry.path().filename();
    if (name == file.filename() || name == journal_of(file).filename()) files.insert(file);
  }
  return {files.begin(), files.end()};
}

// The journal is opened first: a run removes it only after it has published its rows.
StoredOutput::StoredOutput(const std::filesystem::path& output, Reading reading)
    : path_(resolve_output(output)), journal_(open_if_there(journal_of(path_))) {
  if (!std::filesystem::exists(path_)) return;
  // An empty file, as mktemp makes, holds nothing to lose.
  if (std::filesystem::is_regular_file(path_) && std::filesystem::is_empty(path_)) return;
  published_ = read_results(path_, reading);
}

std::size_t StoredOutput::add_to(AnswerCollector& collector, AnswerCollector::Others others,
                                 Provenance& provenance) const {
  bool is_first_try = true;
  return retry_if_stale([&] {
    return std::exchange(is_first_try, false) ? add_once(collector, others, provenance)
                                              : StoredOutput(path_).add_once(collector, others, provenance);
  });
}

std::size_t StoredOutput::add_once(AnswerCollector& collector, AnswerCollector::Others others,
                                   Provenance& provenance) const try {
  if (published_) inherit_past(provenance, published_->provenance);
  if (published_) collector.absorb(*published_, others);
  if (!journal_) return 0;
  const JournalState state =
      read_journal(*journal_, [&](const SweepResults& rows) { collector.absorb(rows, others); });
  if (state.damaged_bytes > 0) {
    log_warning(journal_of(path_).string() + " is damaged: " + counted(state.damaged_bytes, "byte") +
                " are skipped, and the jobs in them count as not done");
  }
  return state.rows;
} catch (const Conflict& conflict) {
  throw Conflict(path_.string() + ": " + conflict.what());
}

void report_retained(const Results& results) {
  std::size_t rows = 0;
  for (const SweepResults& sweep : results.retained)
    rows += sweep.game == share_game_name ? 0 : sweep.jobs.size();
  if (rows == 0) return;
  log_warning(
      "keeping " + counted(rows, "earlier answer") +
      " that no sweep now asks for, in the group `_retained`; a config that asks again gets them back");
}

OutputLock::OutputLock(const std::filesystem::path& output) : path_(lock_of(output)) {
  make_folder(folder_of(output));
  check_companions(output);
  // A rename would succeed, but the owner has said that the file is not to change.
  if (::access(output.c_str(), W_OK) != 0 && errno == EACCES) {
    throw std::system_error(EACCES, std::generic_category(), "cannot write " + output.string());
  }
  // The last holder may remove the file between the open and the lock; then the lock guards nothing.
  do {
    try {
      file_.emplace(path_, O_RDWR | O_CREAT);
    } catch (const std::system_error& error) {
      throw std::system_error(error.code(), "cannot write in the folder " + folder_of(output).string());
    }
    struct flock request = whole_file_lock();
    if (::fcntl(file_->descriptor(), F_OFD_SETLK, &request) == 0) continue;
    if (errno == EAGAIN || errno == EACCES) {
      throw std::runtime_error(
          output.string() + " is locked: another gamesweep is running on it" + holder_of(path_) +
          ". Wait for that run, or choose another --output. If its machine is dead, remove " +
          path_.string());
    }
    log_warning("this file system has no locks, so nothing stops a second run on " + output.string());
  } while (!still_has_name(*file_, path_));
  sign_lock(*file_);
}

// Someone may have removed this lock as a dead machine's, and the name is then another run's.
OutputLock::~OutputLock() {
  if (still_has_name(*file_, path_)) ::unlink(path_.c_str());
}

bool OutputLock::is_held(const std::filesystem::path& output) {
  try {
    const File file(lock_of(output), O_RDONLY);
    struct flock request = whole_file_lock();
    return ::fcntl(file.descriptor(), F_OFD_GETLK, &request) == 0 && request.l_type != F_UNLCK;
  } catch (const std::system_error&) {
    return false;
  }
}

}  // namespace gamesweep::jobs
