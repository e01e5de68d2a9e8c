#include "solver/core/memory_pool.hpp"

#include <cstdint>
#include <string>

namespace gamesweep {

MemoryPool& MemoryPool::unlimited() {
  static MemoryPool pool(SIZE_MAX);
  return pool;
}

OutOfBudget::OutOfBudget(std::size_t needed_bytes)
    : std::runtime_error("needs " + std::to_string((needed_bytes >> 20) + 1) +
                         " MiB, which is more than the memory budget has left") {}

bool Reservation::try_resize(std::size_t bytes) {
  std::size_t free = pool_->free_.load(std::memory_order_relaxed);
  do {
    if (bytes > free + bytes_) return false;
  } while (!pool_->free_.compare_exchange_weak(free, free + bytes_ - bytes, std::memory_order_relaxed));
  bytes_ = bytes;
  return true;
}

}  // namespace gamesweep
