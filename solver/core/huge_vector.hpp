#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace gamesweep {

// Asks for huge pages for large blocks. Random access to them would otherwise miss the TLB every time.
template <typename Item>
struct HugePageAllocator {
  using value_type = Item;

  HugePageAllocator() = default;
  template <typename Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    if (!is_large(count)) return std::allocator<Item>().allocate(count);
    void* block = ::operator new(count * item_bytes, std::align_val_t{huge_page});
    madvise(block, count * item_bytes, MADV_HUGEPAGE);  // Only advice: failure costs speed alone.
    return static_cast<Item*>(block);
  }
  void deallocate(Item* block, std::size_t count) {
    if (!is_large(count)) return std::allocator<Item>().deallocate(block, count);
    ::operator delete(static_cast<void*>(block), std::align_val_t{huge_page});
  }
  bool operator==(const HugePageAllocator&) const = default;

 private:
  static constexpr std::size_t item_bytes =
      sizeof(Item);  // NOLINT(bugprone-sizeof-expression): or a pointer.
  static constexpr std::size_t huge_page = std::size_t{2} << 20;
  static bool is_large(std::size_t count) { return count >= 2 * huge_page / item_bytes; }
};

template <typename Item>
using HugeVector = std::vector<Item, HugePageAllocator<Item>>;

}  // namespace gamesweep
