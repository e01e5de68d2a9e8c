#include <algorithm>
#include <cstdlib>
#include <new>

#include "jobs/budget/memory_account.hpp"
#include "jobs/budget/sanitizers.hpp"

// Tells the memory account of every allocation; the standard library's other forms call these. Blocks are
// plain malloc blocks, so code that was linked with the usual operators can free them, and the other way
// round. That lets a shared module have this file too, if it keeps these symbols to itself.
#if !GAMESWEEP_SANITIZED

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  gamesweep::jobs::note_allocation(bytes);
  void* block = std::malloc(std::max<std::size_t>(bytes, 1));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
  gamesweep::jobs::note_allocation(bytes);
  void* block = nullptr;
  if (::posix_memalign(&block, std::max(static_cast<std::size_t>(alignment), sizeof block),
                       std::max<std::size_t>(bytes, 1)) != 0)
    throw std::bad_alloc();
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/,
                                       std::align_val_t /*alignment*/) noexcept {
  std::free(block);
}

#endif
