#pragma once

#include <atomic>
#include <cstddef>
#include <stdexcept>
#include <utility>

namespace gamesweep {

// Accounts for the large allocations of a process, so that together they stay within one budget.
class MemoryPool {
 public:
  explicit MemoryPool(std::size_t bytes) : capacity_(bytes), free_(bytes) {}

  // For containers whose memory is watched in some other way.
  static MemoryPool& unlimited();

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] std::size_t available() const { return free_.load(std::memory_order_relaxed); }

 private:
  friend class Reservation;
  std::size_t capacity_;
  std::atomic<std::size_t> free_;
};

// A job cannot be done in the memory that is left. It may succeed with fewer jobs beside it.
class OutOfBudget : public std::runtime_error {
 public:
  explicit OutOfBudget(std::size_t needed_bytes);
};

// A share of a pool, returned on destruction.
class Reservation {
 public:
  explicit Reservation(MemoryPool& pool) : pool_(&pool) {}
  Reservation(MemoryPool& pool, std::size_t bytes) : pool_(&pool) { resize(bytes); }
  Reservation(Reservation&& other) noexcept : pool_(other.pool_), bytes_(std::exchange(other.bytes_, 0)) {}
  Reservation& operator=(Reservation&& other) noexcept {
    std::swap(pool_, other.pool_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Reservation() { pool_->free_.fetch_add(bytes_, std::memory_order_relaxed); }

  // False, and unchanged, if the pool has too little left.
  [[nodiscard]] bool try_resize(std::size_t bytes);
  void resize(std::size_t bytes) {
    if (!try_resize(bytes)) throw OutOfBudget(bytes);
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] MemoryPool& pool() const { return *pool_; }

 private:
  MemoryPool* pool_;
  std::size_t bytes_ = 0;
};

}  // namespace gamesweep
