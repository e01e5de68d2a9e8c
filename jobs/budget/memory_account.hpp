#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <stdexcept>

#include "solver/core/budget.hpp"
#include "solver/core/memory_pool.hpp"

// The one place that holds the process to `--memory`. It measures what is resident, so it needs no help from
// a game or a reader: allocations only tell it when to look again. A solver that can make do with less, or
// that knows its need beforehand, also takes a `Reservation` from the account's pool.
namespace gamesweep::jobs {

// Of the whole process. 0 under a sanitizer, whose own memory would drown the program's.
std::size_t resident_bytes();
// Hands back to the system what the allocator would keep for itself.
void release_freed_memory();

// Work was ended because the process would have passed its budget.
class MemoryRefused : public std::runtime_error {
 public:
  // `is_whole_need` if the figure is an estimate for all of the work, and not only for the part that was
  // done.
  MemoryRefused(std::size_t needed, bool is_whole_need, std::size_t budget);
};

// These three do nothing outside `MemoryAccount::watch`. Inside it they may throw a std::bad_alloc, which the
// caller lets pass.

// Before so many bytes are allocated. The program's `operator new` calls it.
void note_allocation(std::size_t bytes);
// From a loop whose memory grows in step with it, so that a refusal can state the need of the whole loop.
void note_share_done(std::size_t done, std::size_t total);
// Before work whose need is known, so that a refusal comes at once and states all of it.
void expect_allocations(std::size_t bytes);

struct WatchedWork;

// While it lives, nothing is refused to this thread: for saving, and for callbacks from C libraries.
class Unwatched {
 public:
  Unwatched();
  Unwatched(const Unwatched&) = delete;
  Unwatched& operator=(const Unwatched&) = delete;
  ~Unwatched();

 private:
  WatchedWork* suspended_;
};

class MemoryAccount {
 public:
  explicit MemoryAccount(std::size_t budget) : budget_(budget) {}

  [[nodiscard]] std::size_t budget() const { return budget_; }
  // For a config that names its budget. Not after `open_pool`.
  void set_budget(std::size_t budget);

  // The solvers' part of the budget. It shrinks by what the process holds beyond the rest without a
  // reservation.
  MemoryPool& open_pool(std::size_t bytes);
  [[nodiscard]] MemoryPool& pool() { return pool_.value(); }

  // Calls `work`, and ends it by MemoryRefused or Interrupted, even if it catches what its allocations throw.
  // Only work that has allocated many megabytes is asked to stop. Safe from several threads.
  void watch(const std::function<void()>& work, const std::function<bool()>& should_stop = {});
  // Gives back to the pool what ended work held without a reservation.
  void settle();

 private:
  friend struct WatchedWork;
  // What the process would hold with `wanted` more bytes, if that is too much.
  std::optional<std::size_t> excess(std::size_t wanted, std::size_t allocated);
  std::size_t measure(std::size_t wanted);

  std::size_t budget_;
  std::atomic<std::int64_t> unmeasured_room_{0};  // Bytes that may be allocated before the next look.
  std::mutex mutex_;
  std::optional<MemoryPool> pool_;
  std::optional<Reservation> unreserved_;
  std::atomic<bool> has_unsettled_{false};
};

}  // namespace gamesweep::jobs
