#include "jobs/budget/memory_account.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include <string>
#include <tuple>
#include <utility>

#include "jobs/budget/sanitizers.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t bytes_between_reports = std::size_t{128} << 10;
constexpr std::size_t most_bytes_between_looks = std::size_t{32} << 20;
// Less work than this ends in a moment anyway, and then leaves a results file behind.
constexpr std::size_t bytes_before_stopping = std::size_t{32} << 20;

thread_local WatchedWork* watched_work = nullptr;
thread_local std::size_t unreported_bytes = 0;

}  // namespace

// One call of `MemoryAccount::watch`.
struct WatchedWork {
  WatchedWork(MemoryAccount& owner, const std::function<bool()>& stop)
      : account(&owner), should_stop(&stop), outer(std::exchange(watched_work, this)) {}
  WatchedWork(const WatchedWork&) = delete;
  WatchedWork& operator=(const WatchedWork&) = delete;
  ~WatchedWork() { watched_work = outer; }

  // The verdict is kept, since a stream, for one, swallows exceptions and goes on with half its input.
  void report(std::size_t wanted, std::size_t bytes) {
    if (std::uncaught_exceptions() > 0) return;
    const Unwatched unwatched;
    allocated += bytes;
    if (allocated > bytes_before_stopping && *should_stop && (*should_stop)()) {
      stopped = true;
      throw std::bad_alloc();
    }
    const std::optional<std::size_t> excess = account->excess(wanted, bytes);
    if (!excess) return;
    if (needed == 0) estimate_need(*excess);
    throw std::bad_alloc();
  }

  void estimate_need(std::size_t so_far) {
    constexpr double margin = 1.2;
    is_whole_need = share_done > 0 && share_done < 1 && so_far > resident_before_loop;
    needed = so_far;
    if (!is_whole_need) return;
    const auto growth = static_cast<double>(so_far - resident_before_loop);
    needed = resident_before_loop + static_cast<std::size_t>(growth / share_done * margin);
  }

  void throw_verdict() const {
    const Unwatched unwatched;
    if (needed > 0) throw MemoryRefused(needed, is_whole_need, account->budget());
    if (stopped) throw Interrupted();
  }

  MemoryAccount* account;
  const std::function<bool()>* should_stop;
  WatchedWork* outer;
  std::size_t allocated = 0;
  std::size_t resident_before_loop = 0;
  double share_done = 0;
  bool stopped = false;
  std::size_t needed = 0;
  bool is_whole_need = false;
};

// It allocates nothing, since it runs within `operator new`.
std::size_t resident_bytes() {
  if (GAMESWEEP_SANITIZED) return 0;
  std::array<char, 8192> text{};
  const int file = ::open("/proc/self/status", O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  const ssize_t size = ::read(file, text.data(), text.size() - 1);
  ::close(file);
  if (size <= 0) return 0;
  const auto bytes_at = [&](const char* name) -> std::size_t {
    const char* line = std::strstr(text.data(), name);
    return line == nullptr ? 0 : std::strtoull(line + std::strlen(name), nullptr, 10) << 10U;
  };
  // MPI maps the buffers of every rank on the node into each.
  return bytes_at("\nVmRSS:") - bytes_at("\nRssShmem:");
}

void release_freed_memory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

MemoryRefused::MemoryRefused(std::size_t needed, bool is_whole_need, std::size_t budget)
    : std::runtime_error((is_whole_need ? "needs about " : "needs at least ") + size_text(needed) +
                         ", and the memory budget is " + size_text(budget)) {}

void note_allocation(std::size_t bytes) {
  constexpr std::size_t overhead = 16;
  WatchedWork* work = watched_work;
  if (work == nullptr) return;
  bytes = std::min(bytes, SIZE_MAX / 4);
  unreported_bytes += bytes + overhead;
  if (unreported_bytes >= bytes_between_reports) work->report(bytes, std::exchange(unreported_bytes, 0));
}

void note_share_done(std::size_t done, std::size_t total) {
  WatchedWork* work = watched_work;
  if (work == nullptr) return;
  const double share = static_cast<double>(done) / static_cast<double>(std::max<std::size_t>(total, 1));
  const bool is_new_loop = work->resident_before_loop == 0 || share < work->share_done;
  if (is_new_loop) work->resident_before_loop = std::max<std::size_t>(resident_bytes(), 1);
  work->share_done = share;
  note_allocation(0);
}

void expect_allocations(std::size_t bytes) {
  constexpr std::size_t beside_any_job = std::size_t{24} << 20;
  WatchedWork* work = watched_work;
  if (work == nullptr || bytes < bytes_between_reports) return;
  const auto fits = [&] { return resident_bytes() + bytes <= work->account->budget(); };
  if (fits()) return;
  release_freed_memory();
  if (fits()) return;
  work->needed = resident_bytes() + bytes + bytes / 32 + beside_any_job;
  work->is_whole_need = true;
  throw std::bad_alloc();
}

Unwatched::Unwatched() : suspended_(std::exchange(watched_work, nullptr)) {}

Unwatched::~Unwatched() { watched_work = suspended_; }

void MemoryAccount::set_budget(std::size_t budget) {
  budget_ = budget;
  unmeasured_room_ = 0;
}

MemoryPool& MemoryAccount::open_pool(std::size_t bytes) {
  unreserved_.reset();
  unreserved_.emplace(pool_.emplace(bytes));
  return *pool_;
}

void MemoryAccount::watch(const std::function<void()>& work, const std::function<bool()>& should_stop) {
  WatchedWork watched(*this, should_stop);
  try {
    work();
  } catch (...) {
    watched.throw_verdict();
    throw;
  }
  watched.throw_verdict();
}

void MemoryAccount::settle() {
  if (has_unsettled_.load(std::memory_order_relaxed) && has_unsettled_.exchange(false)) measure(0);
}

std::optional<std::size_t> MemoryAccount::excess(std::size_t wanted, std::size_t allocated) {
  const auto spent = static_cast<std::int64_t>(allocated);
  if (unmeasured_room_.fetch_sub(spent, std::memory_order_relaxed) > spent) return std::nullopt;
  // A search may fill the budget to the brim, and must not then lose its table over a few small allocations.
  const std::size_t limit = budget_ + budget_ / 32;
  const std::size_t held = measure(std::max<std::size_t>(wanted, 1));
  const std::size_t room = limit - std::min(held, limit);
  unmeasured_room_ = static_cast<std::int64_t>(std::min(room / 2, most_bytes_between_looks));
  return held > limit ? std::optional(held) : std::nullopt;
}

// Also takes from the pool what the process holds without a reservation, so that no table grows into it.
// `wanted` is 0 only when work has ended.
std::size_t MemoryAccount::measure(std::size_t wanted) {
  const std::scoped_lock lock(mutex_);
  const std::size_t free = pool_ ? pool_->available() : 0;
  const std::size_t accounted = budget_ - std::min(budget_, free);
  std::size_t held = resident_bytes() + wanted;
  if (held > accounted || wanted == 0) {
    release_freed_memory();
    held = resident_bytes() + wanted;
  }
  if (!pool_ || held > budget_ + budget_ / 32) return held;
  // In steps, or each look would first have to release memory.
  constexpr std::size_t step = std::size_t{4} << 20;
  const std::size_t reserved = accounted - std::min(accounted, unreserved_->bytes());
  const std::size_t unreserved = held > reserved ? held - reserved + step : 0;
  std::ignore = unreserved_->try_resize(std::min(unreserved, unreserved_->bytes() + pool_->available()));
  if (wanted > 0 && unreserved_->bytes() > 0) has_unsettled_ = true;
  return held;
}

}  // namespace gamesweep::jobs
