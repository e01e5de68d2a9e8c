#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>

#include "solver/core/storage.hpp"

namespace gamesweep {

// Finds things that are kept elsewhere, by 32 bits of their hash. An entry says where one is. Equal hashes
// only make a candidate: the caller compares the thing itself.
template <typename Entry = std::uint32_t>
class HashIndex {
 public:
  explicit HashIndex(MemoryPool& memory = MemoryPool::unlimited()) : slots_(memory) {}

  // At most, beyond the first few entries: the slots may be three eighths full.
  static constexpr std::size_t bytes_per_entry = 3 * (sizeof(std::uint32_t) + sizeof(Entry));

  [[nodiscard]] std::size_t size() const { return size_; }

  // The first candidate that `matches(entry)` accepts.
  template <typename Matches>
  [[nodiscard]] std::optional<Entry> find(std::uint32_t hash, Matches matches) const {
    if (size_ == 0) return std::nullopt;
    const std::uint32_t tag = tag_of(hash);
    for (std::size_t at = home(tag); slots_[at].tag != vacant; at = next(at)) {
      if (slots_[at].tag == tag && matches(slots_[at].entry)) return slots_[at].entry;
    }
    return std::nullopt;
  }

  // These two throw OutOfBudget or std::length_error, and then change nothing. `add` never throws within the
  // number of entries that was reserved.
  void add(std::uint32_t hash, Entry entry) {
    reserve(size_ + 1);
    place({tag_of(hash), entry});
    ++size_;
  }
  void reserve(std::size_t entries) {
    if (4 * entries > 3 * slots_.size()) grow(entries);
  }

  // Keeps its memory.
  void clear() {
    std::ranges::fill(slots_, Slot{});
    size_ = 0;
  }

 private:
  static constexpr std::uint32_t vacant = 0;
  struct Slot {
    std::uint32_t tag = vacant;
    Entry entry{};
  };

  static std::uint32_t tag_of(std::uint32_t hash) { return std::max(hash, 1U); }
  // By the top bits, so that growth reads and writes the slots in order.
  [[nodiscard]] std::size_t home(std::uint32_t tag) const { return tag * slots_.size() >> 32U; }
  [[nodiscard]] std::size_t next(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }

  void place(const Slot& slot) {
    std::size_t at = home(slot.tag);
    while (slots_[at].tag != vacant) at = next(at);
    slots_[at] = slot;
  }

  void grow(std::size_t entries) {
    if (entries > std::size_t{1} << 31U) throw std::length_error("a table has over 2^31 entries");
    const std::size_t count = std::bit_ceil(std::max<std::size_t>((4 * entries + 2) / 3, 8));
    for (const Slot& slot : std::exchange(slots_, Storage<Slot>(slots_.pool(), count))) {
      if (slot.tag != vacant) place(slot);
    }
  }

  Storage<Slot> slots_;  // None, or a power of two.
  std::size_t size_ = 0;
};

}  // namespace gamesweep
