#include "jobs/store/output_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <sstream>
#include <string>
#include <system_error>
#include <tuple>

#include "jobs/store/journal/frame.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/provenance.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

// A line follows for each process that has claimed the lock: `process 41 on node7`, a tab, and its space.
constexpr FileKind lock_kind{"a lock", "gamesweep lock 1\n"};

std::filesystem::path lock_of(const std::filesystem::path& output) { return with_suffix(output, ".lock"); }

// Within which a process's number means one process: this boot of this machine, and this container.
std::string process_space() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  std::error_code unknown;
  const std::string container = std::filesystem::read_symlink("/proc/self/ns/pid", unknown);
  return boot.empty() || unknown ? "" : boot + " " + container;
}

std::string own_claim() {
  return fmt::format("process {} on {}\t{}\n", ::getpid(), host_name(), process_space());
}

bool is_surely_dead(const std::string& claim) {
  std::string word;
  pid_t process = 0;
  std::istringstream(claim) >> word >> process;
  const std::string space = process_space();
  return !space.empty() && claim.ends_with('\t' + space) && process > 0 && ::kill(process, 0) != 0 &&
         errno == ESRCH;
}

// By the text of a lock file: the first process that may be alive. A new file does not name it yet.
std::optional<std::string> holder_in(const std::string& text) {
  if (text.size() <= lock_kind.opening.size()) return "an unknown process";
  std::istringstream claims(text.substr(lock_kind.opening.size()));
  for (std::string claim; std::getline(claims, claim);) {
    if (!is_surely_dead(claim)) return claim.substr(0, claim.find('\t'));
  }
  return std::nullopt;
}

void check_companions(const std::filesystem::path& output) {
  check_journal_replaceable(journal_of(output));
  check_replaceable(lock_of(output), lock_kind);
  const std::filesystem::path folder = progress_folder_of(output);
  if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder))
    throw WouldOverwrite(folder.string() +
                         " exists, and is not a folder of saved progress; it is left as it is");
}

enum class SystemLock : std::uint8_t { free, held, unavailable };

// `command` takes the lock, or only asks. The answer is how it was before.
SystemLock ask_system(const File& file, int command) {
  struct stat status{};
  if (::fstat(file.descriptor(), &status) != 0 ||
      has_local_locks(status.st_dev, std::ifstream("/proc/self/mountinfo")))
    return SystemLock::unavailable;
  struct flock request{};
  request.l_type = F_WRLCK;
  request.l_whence = SEEK_SET;
  if (::fcntl(file.descriptor(), command, &request) != 0)
    return errno == EAGAIN || errno == EACCES ? SystemLock::held : SystemLock::unavailable;
  return command == F_OFD_GETLK && request.l_type != F_UNLCK ? SystemLock::held : SystemLock::free;
}

bool still_has_name(const File& file, const std::filesystem::path& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(file.descriptor(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

bool has_local_locks(dev_t device, std::istream&& mounts) {
  // As NFS and Lustre show it. NFS's `nolock` also gives the first.
  constexpr std::array options{"local_lock=all", "local_lock=posix", "localflock"};
  const std::string wanted = fmt::format("{}:{}", major(device), minor(device));
  for (std::string mount, parent, numbers, rest; std::getline(mounts >> mount >> parent >> numbers, rest);) {
    if (numbers != wanted) continue;
    rest.erase(0, rest.rfind(' '));
    return std::ranges::any_of(options,
                               [&](const char* option) { return rest.find(option) != std::string::npos; });
  }
  return false;
}

// Returns whether this process made the file.
bool OutputLock::open_file() {
  for (bool create = true;; create = !create) {
    try {
      file_.emplace(path_, O_RDWR | O_APPEND | (create ? O_CREAT | O_EXCL : 0));
      return create;
    } catch (const std::system_error& error) {
      const bool is_gone = error.code() == std::errc::no_such_file_or_directory && !is_symlink(path_);
      if (create ? error.code() != std::errc::file_exists : !is_gone)
        throw std::system_error(error.code(), "cannot write in the folder " + folder_of(path_).string());
    }
  }
}

bool OutputLock::take(bool is_new) {
  const SystemLock system = ask_system(*file_, F_OFD_SETLK);
  if (system == SystemLock::held) return false;
  if (system == SystemLock::free || is_new) {
    const std::string text = std::string(lock_kind.opening) + own_claim();
    // On a full disk the lock holds all the same.
    if (::ftruncate(file_->descriptor(), 0) == 0)
      std::ignore = ::write(file_->descriptor(), text.data(), text.size());
    return true;
  }
  if (holder_in(file_->text(0, file_->size()))) return false;
  // Two that both removed a dead holder's file could remove each other's. But all who can see that it is dead
  // are on one machine, where appending is atomic, and so the first claim wins.
  const std::string claim = own_claim();
  file_->write(claim);
  const auto end = static_cast<std::size_t>(::lseek(file_->descriptor(), 0, SEEK_CUR));
  return !holder_in(file_->text(0, end - claim.size()));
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
    if (take(open_file())) continue;
    const std::optional<std::string> holder = holder_in(contents_of(path_));
    throw std::runtime_error(output.string() + " is locked: another gamesweep is running on it" +
                             (holder ? " (" + terminal_text(*holder) + ")" : "") +
                             ". Wait for that run, or choose another --output. If it is dead, remove " +
                             path_.string());
  } while (!still_has_name(*file_, path_));
}

// Someone may have removed this lock as a dead machine's, and the name is then another run's.
OutputLock::~OutputLock() {
  if (still_has_name(*file_, path_)) ::unlink(path_.c_str());
}

bool OutputLock::is_held(const std::filesystem::path& output) try {
  const File file(lock_of(output), O_RDONLY);
  const SystemLock system = ask_system(file, F_OFD_GETLK);
  return system == SystemLock::unavailable ? holder_in(file.text(0, file.size())).has_value()
                                           : system == SystemLock::held;
} catch (const std::system_error&) {
  return false;
}

}  // namespace gamesweep::jobs
