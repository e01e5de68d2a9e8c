#include "solver/core/page_buffer.hpp"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace gamesweep {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

// Below this the heap serves, since a system call would cost more than a small job does.
bool is_mapped(std::size_t bytes) { return bytes >= huge_page / 8; }

std::size_t round_up(std::size_t value, std::size_t unit) { return (value + unit - 1) / unit * unit; }

void* map_aligned(std::size_t bytes) {
  void* start = mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(start);
  const std::size_t skipped = round_up(address, huge_page) - address;
  char* aligned = static_cast<char*>(start) + skipped;
  if (skipped != 0) munmap(start, skipped);
  munmap(aligned + bytes, huge_page - skipped);
  return aligned;
}

}  // namespace

bool PageBuffer::grow(std::size_t bytes) {
  bytes = round_up(bytes, is_mapped(bytes) ? huge_page : alignment);
  if (bytes <= bytes_) return true;
  void* larger = is_mapped(bytes) ? map_aligned(bytes) : std::aligned_alloc(alignment, bytes);
  if (larger == nullptr) return false;
  if (!is_mapped(bytes)) std::memset(larger, 0, bytes);

  if (is_mapped(bytes_)) {
    // Moves the page tables, not the pages. UCX, which many MPIs load, replaces the C library's `mremap` with
    // one that refuses a fixed address.
    if (syscall(SYS_mremap, data_, bytes_, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, larger) == -1) {
      munmap(larger, bytes);
      return false;
    }
  }
  if (is_mapped(bytes)) madvise(larger, bytes, MADV_HUGEPAGE);  // Only advice: failure costs speed alone.
#ifdef MADV_POPULATE_WRITE
  // A page that is read before it is written faults twice. Large buffers are left to fault in on many
  // threads.
  if (is_mapped(bytes) && bytes <= 8 * huge_page) madvise(larger, bytes, MADV_POPULATE_WRITE);
#endif
  if (!is_mapped(bytes_) && data_ != nullptr) {
    std::memcpy(larger, data_, bytes_);
    release();
  }
  data_ = larger;
  bytes_ = bytes;
  return true;
}

void PageBuffer::release() {
  if (is_mapped(bytes_)) {
    munmap(data_, bytes_);
  } else {
    std::free(data_);
  }
}

}  // namespace gamesweep
