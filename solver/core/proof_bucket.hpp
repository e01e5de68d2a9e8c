#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace gamesweep {

// What a table knows of a key, in six bits.
struct ProofNote {
  static constexpr unsigned width = 6;
  static constexpr unsigned highest_cost = 31;

  bool result = false;
  unsigned cost = 0;  // The logarithm of the work that it took; 0 marks an empty slot.

  static ProofNote from_bits(std::uint64_t bits) {
    return {(bits & 1U) != 0, static_cast<unsigned>(bits >> 1U) & highest_cost};
  }
  [[nodiscard]] std::uint8_t bits() const {
    return static_cast<std::uint8_t>(cost << 1U | (result ? 1U : 0U));
  }
};

// Five keys with their details and notes, behind a sequence lock. All zero is an empty bucket.
template <std::size_t KeyWords, std::size_t DetailWords = 0>
class ProofBucket {
 public:
  static constexpr std::size_t slots = 5;
  using Key = std::array<std::uint64_t, KeyWords>;
  using Detail = std::array<std::uint64_t, DetailWords>;
  using Words = std::array<std::uint64_t, KeyWords + DetailWords>;

  struct Entry {
    Words key;  // And then its detail.
    ProofNote note;
  };

  // A writer locks the header before it touches a key, and counts itself in it afterwards. So if the header
  // is unlocked and has not changed, the key that was read is the one that the header describes.
  [[nodiscard]] std::optional<bool> find(const Key& key, Detail& detail) const {
    const std::uint64_t header = header_.load(std::memory_order_acquire);
    const std::size_t slot = slot_of(key);
    if (slot == slots) return std::nullopt;
    for (std::size_t i = 0; i != DetailWords; ++i)
      detail[i] = other_words_[slot][KeyWords - 1 + i].load(std::memory_order_acquire);
    if ((header & locked) != 0 || header_.load(std::memory_order_relaxed) != header) return std::nullopt;
    const ProofNote note = note_in(header, slot);
    return note.cost == 0 ? std::nullopt : std::optional(note.result);
  }

  // Drops the entry if another thread holds the bucket. Otherwise it always gets in, in place of the
  // cheapest, since recent results are the likeliest to be needed again.
  void insert(Entry entry) {
    std::uint64_t header = header_.load(std::memory_order_relaxed) & ~locked;
    if (!header_.compare_exchange_strong(header, header | locked, std::memory_order_acquire)) return;
    std::size_t slot = slot_of(entry.key);
    if (slot == slots || note_in(header, slot).cost == 0) {
      slot = cheapest_slot(header);
    } else {
      entry.note.cost = std::max(entry.note.cost, note_in(header, slot).cost);
    }
    header_.store(write(header, slot, entry) + 2 * locked, std::memory_order_release);
  }

  // The rest are for a bucket that no other thread writes to.

  void insert_new(const Entry& entry) {
    const std::uint64_t header = header_.load(std::memory_order_relaxed);
    header_.store(write(header, cheapest_slot(header), entry), std::memory_order_relaxed);
  }

  void clear() { header_.store(0, std::memory_order_relaxed); }

  template <typename Visit>
  void for_each(unsigned least_cost, Visit&& visit) const {
    const std::uint64_t header = header_.load(std::memory_order_relaxed);
    for (std::size_t slot = 0; slot < slots; ++slot) {
      Entry entry{.note = note_in(header, slot)};
      if (entry.note.cost < least_cost) continue;
      entry.key[0] = first_words_[slot].load(std::memory_order_relaxed);
      for (std::size_t i = 1; i < entry.key.size(); ++i)
        entry.key[i] = other_words_[slot][i - 1].load(std::memory_order_relaxed);
      visit(entry);
    }
  }

 private:
  // The header holds a note for each slot, then the lock, then a count of writes in the top 33 bits.
  static constexpr std::uint64_t locked = std::uint64_t{1} << (slots * ProofNote::width);

  static ProofNote note_in(std::uint64_t header, std::size_t slot) {
    return ProofNote::from_bits(header >> (slot * ProofNote::width));
  }

  static std::size_t cheapest_slot(std::uint64_t header) {
    std::size_t cheapest = SIZE_MAX;
    for (std::size_t slot = 0; slot < slots; ++slot)
      cheapest = std::min(cheapest, note_in(header, slot).cost * 8 + slot);
    return cheapest % 8;
  }

  // The first slot that holds the key, or `slots`. Slots fill in order, so stale keys come last.
  template <typename KeyFirst>
  [[nodiscard]] std::size_t slot_of(const KeyFirst& key) const {
    unsigned candidates = 0;
#pragma GCC unroll 5
    for (std::size_t slot = 0; slot < slots; ++slot) {
      candidates |= (first_words_[slot].load(std::memory_order_acquire) == key[0] ? 1U : 0U) << slot;
    }
    for (; candidates != 0; candidates &= candidates - 1) {
      const auto slot = static_cast<std::size_t>(std::countr_zero(candidates));
      std::uint64_t difference = 0;
      for (std::size_t i = 1; i < KeyWords; ++i)
        difference |= other_words_[slot][i - 1].load(std::memory_order_acquire) ^ key[i];
      if (difference == 0) return slot;
    }
    return slots;
  }

  // Returns the header with the slot's note replaced.
  std::uint64_t write(std::uint64_t header, std::size_t slot, const Entry& entry) {
    first_words_[slot].store(entry.key[0], std::memory_order_release);
    for (std::size_t i = 1; i < entry.key.size(); ++i)
      other_words_[slot][i - 1].store(entry.key[i], std::memory_order_release);
    const std::size_t shift = slot * ProofNote::width;
    return header ^ std::uint64_t{static_cast<std::uint8_t>(note_in(header, slot).bits() ^ entry.note.bits())}
                        << shift;
  }

  std::atomic<std::uint64_t> header_;
  // Together, so that most misses are known from one cache line.
  std::array<std::atomic<std::uint64_t>, slots> first_words_;
  std::array<std::array<std::atomic<std::uint64_t>, KeyWords + DetailWords - 1>, slots> other_words_;
};

}  // namespace gamesweep
