#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>

#include "solver/core/memory_pool.hpp"
#include "solver/core/page_buffer.hpp"
#include "solver/core/progress.hpp"

namespace gamesweep {

// A transposition table of yes-or-no results. It holds whole keys, so a hit is exact: the hash only picks
// the bucket. It starts small, grows within a memory pool, and once full gives up its cheapest results.
//
// `probe`, `store` and `prefetch` are safe from any number of threads and never wait. The rest needs the
// table to be at rest.
template <std::size_t KeyWords>
class ProofTable {
 public:
  using Key = std::array<std::uint64_t, KeyWords>;

  explicit ProofTable(MemoryPool& memory) : memory_(memory), reservation_(memory) {
    // The first buckets are too few to account for, so that a search can run however little is left.
    if (!pages_.grow(bucket_count_ * sizeof(Bucket))) throw std::bad_alloc();
  }

  static std::uint64_t hash(const Key& key) {
    std::uint64_t state = 0x243f6a8885a308d3;
    for (const std::uint64_t word : key) {
      const Wide product = static_cast<Wide>(state ^ word) * 0x9e3779b97f4a7c15;
      state = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
    }
    return state * 0xd6e8feb86659fd93;
  }

  void prefetch(std::uint64_t key_hash) const {
    const char* start = reinterpret_cast<const char*>(&bucket_of(key_hash));
    for (std::size_t offset = 0; offset < std::min<std::size_t>(sizeof(Bucket), 256); offset += 64) {
      __builtin_prefetch(start + offset);
    }
  }

  [[nodiscard]] std::optional<bool> probe(const Key& key, std::uint64_t key_hash) const {
    const Bucket& bucket = bucket_of(key_hash);
    const std::uint64_t header = bucket.header.load(std::memory_order_acquire);
    const std::size_t slot = bucket.find(key);
    if (slot == slots) return std::nullopt;
    // A writer locks the header before it touches a key, and counts itself in it afterwards. So if the
    // header is unlocked and has not changed, the key that was read is the one that the header describes.
    if ((header & locked) != 0 || bucket.header.load(std::memory_order_relaxed) != header)
      return std::nullopt;
    const Note note = Note::in(header, slot);
    return note.cost == 0 ? std::nullopt : std::optional(note.result);
  }

  // `work` is what the result took, in nodes. The result is dropped if another thread holds the bucket.
  void store(const Key& key, std::uint64_t key_hash, bool result, std::uint64_t work) {
    insert(key, key_hash,
           {result, std::clamp(static_cast<unsigned>(std::bit_width(work)), 1U, highest_cost)});
  }

  [[nodiscard]] std::size_t capacity() const { return bucket_count_ * slots; }

  // How many more stores the table can take before `grow` would pay, given those made so far.
  [[nodiscard]] std::uint64_t room(std::uint64_t stores) const {
    if (next_bucket_count() == bucket_count_) return UINT64_MAX;
    return capacity() / 2 - std::min<std::uint64_t>(stores, capacity() / 2);
  }

  void grow() {
    const std::size_t old_count = bucket_count_;
    const std::size_t new_count = next_bucket_count();
    if (new_count == old_count || !reservation_.try_resize(new_count * sizeof(Bucket))) return;
    if (!pages_.grow(new_count * sizeof(Bucket))) {
      reservation_.resize(old_count * sizeof(Bucket));
      system_exhausted_ = true;
      return;
    }
    bucket_count_ = new_count;
    // An entry only ever moves to a later bucket, so going backwards moves each entry once.
    for (std::size_t number = old_count; number-- > 0;) {
      std::array<Entry, slots> entries;
      const std::size_t count = buckets()[number].read(entries);
      buckets()[number].header.store(0, std::memory_order_relaxed);
      for (std::size_t i = 0; i < count; ++i) insert_alone(entries[i]);
    }
  }

  // Writes the costliest results, as many as can be written in a fraction of a second.
  void save(ProgressWriter& writer) const {
    const unsigned least_cost = least_cost_to_save();
    writer.put(layout);
    for_each_entry(1, least_cost, [&](const Entry& entry) {
      writer.put(entry.note.bits());
      writer.put(entry.key);
    });
    writer.put(std::uint8_t{0});
  }

  // Returns the number of results read.
  std::uint64_t restore(ProgressReader& reader) {
    std::uint64_t count = 0;
    std::uint32_t saved_layout = 0;
    if (!reader.get(saved_layout) || saved_layout != layout) return count;
    Key key{};
    for (std::uint8_t bits = 0; reader.get(bits) && bits != 0 && reader.get(key); ++count) {
      if (room(count) == 0) grow();
      insert(key, hash(key), Note::in(bits, 0));
    }
    return count;
  }

 private:
  __extension__ using Wide = unsigned __int128;

  static constexpr std::uint32_t layout = 0x0100'0000 | KeyWords;
  static constexpr std::size_t slots = 5;
  static constexpr unsigned highest_cost = 31;
  // A header holds six bits for each slot, then the lock, then a count of writes in the top 33 bits.
  static constexpr unsigned note_bits = 6;
  static constexpr std::uint64_t locked = std::uint64_t{1} << (slots * note_bits);

  struct Note {
    bool result = false;
    unsigned cost = 0;  // The logarithm of the work; 0 marks an empty slot.

    static Note in(std::uint64_t header, std::size_t slot) {
      const auto bits = static_cast<unsigned>(header >> (slot * note_bits));
      return {(bits & 1U) != 0, (bits >> 1U) & highest_cost};
    }
    [[nodiscard]] std::uint8_t bits() const {
      return static_cast<std::uint8_t>(cost << 1U | (result ? 1U : 0U));
    }
  };

  struct Entry {
    Key key;
    Note note;
  };

  struct Bucket {
    std::atomic<std::uint64_t> header;
    // By word, then by slot: the header and every key's first word share a cache line.
    std::array<std::array<std::atomic<std::uint64_t>, slots>, KeyWords> words;

    // The first slot that holds the key, or `slots`. Slots fill in order, so stale keys come last.
    [[nodiscard]] std::size_t find(const Key& key) const {
      unsigned matches = 1U << slots;
      for (std::size_t slot = 0; slot < slots; ++slot) {
        std::uint64_t difference = 0;
        for (std::size_t i = 0; i < KeyWords; ++i)
          difference |= words[i][slot].load(std::memory_order_acquire) ^ key[i];
        matches |= (difference == 0 ? 1U : 0U) << slot;
      }
      return static_cast<std::size_t>(std::countr_zero(matches));
    }

    // Returns the header with the slot's note replaced.
    std::uint64_t write(std::uint64_t old_header, std::size_t slot, const Key& key, Note note) {
      for (std::size_t i = 0; i < KeyWords; ++i) words[i][slot].store(key[i], std::memory_order_release);
      const std::size_t shift = slot * note_bits;
      return (old_header & ~(((std::uint64_t{1} << note_bits) - 1) << shift)) | std::uint64_t{note.bits()}
                                                                                    << shift;
    }

    std::size_t read(std::array<Entry, slots>& entries) const {
      const std::uint64_t notes = header.load(std::memory_order_relaxed);
      std::size_t slot = 0;
      for (; slot < slots && Note::in(notes, slot).cost != 0; ++slot) {
        entries[slot].note = Note::in(notes, slot);
        for (std::size_t i = 0; i < KeyWords; ++i)
          entries[slot].key[i] = words[i][slot].load(std::memory_order_relaxed);
      }
      return slot;
    }
  };
  static_assert(sizeof(Bucket) == 8 * (1 + slots * KeyWords));

  static std::size_t cheapest_slot(std::uint64_t header) {
    std::size_t cheapest = SIZE_MAX;
    for (std::size_t slot = 0; slot < slots; ++slot)
      cheapest = std::min(cheapest, Note::in(header, slot).cost * 8 + slot);
    return cheapest % 8;
  }

  [[nodiscard]] Bucket* buckets() const { return static_cast<Bucket*>(pages_.data()); }
  [[nodiscard]] Bucket& bucket_of(std::uint64_t key_hash) const {
    return buckets()[static_cast<std::size_t>(static_cast<Wide>(key_hash) * bucket_count_ >> 64U)];
  }

  void insert(const Key& key, std::uint64_t key_hash, Note note) {
    Bucket& bucket = bucket_of(key_hash);
    std::uint64_t header = bucket.header.load(std::memory_order_relaxed) & ~locked;
    if (!bucket.header.compare_exchange_strong(header, header | locked, std::memory_order_acquire)) return;
    std::size_t slot = bucket.find(key);
    if (slot == slots || Note::in(header, slot).cost == 0) {
      // The newcomer always gets in, since recent results are the likeliest to be needed again.
      slot = cheapest_slot(header);
    } else {
      note.cost = std::max(note.cost, Note::in(header, slot).cost);
    }
    bucket.header.store(bucket.write(header, slot, key, note) + 2 * locked, std::memory_order_release);
  }

  void insert_alone(const Entry& entry) {
    Bucket& bucket = bucket_of(hash(entry.key));
    const std::uint64_t header = bucket.header.load(std::memory_order_relaxed);
    bucket.header.store(bucket.write(header, cheapest_slot(header), entry.key, entry.note),
                        std::memory_order_relaxed);
  }

  // Leaves a sixteenth of what is free to the jobs that run beside this one.
  [[nodiscard]] std::size_t next_bucket_count() const {
    if (system_exhausted_) return bucket_count_;
    const std::size_t affordable = (reservation_.bytes() + memory_.available() / 16 * 15) / sizeof(Bucket);
    const std::size_t count = std::min(bucket_count_ * (bucket_count_ < (1U << 20U) ? 4 : 2), affordable);
    return count >= bucket_count_ + bucket_count_ / 4 ? count : bucket_count_;
  }

  template <typename Visit>
  void for_each_entry(std::size_t bucket_step, unsigned least_cost, Visit&& visit) const {
    std::array<Entry, slots> entries;
    for (std::size_t number = 0; number < bucket_count_; number += bucket_step) {
      const std::uint64_t header = buckets()[number].header.load(std::memory_order_relaxed);
      unsigned cost = 0;
      for (std::size_t slot = 0; slot < slots; ++slot) cost = std::max(cost, Note::in(header, slot).cost);
      if (cost < least_cost) continue;
      const std::size_t count = buckets()[number].read(entries);
      for (std::size_t i = 0; i < count; ++i) {
        if (entries[i].note.cost >= least_cost) visit(entries[i]);
      }
    }
  }

  [[nodiscard]] unsigned least_cost_to_save() const {
    constexpr std::size_t saved_bytes = std::size_t{128} << 20U;
    const std::size_t step = bucket_count_ / 65536 + 1;  // A sample serves: hashing spreads costs evenly.
    std::array<std::size_t, highest_cost + 1> bytes_by_cost{};
    for_each_entry(step, 1,
                   [&](const Entry& entry) { bytes_by_cost[entry.note.cost] += step * (sizeof(Key) + 1); });
    unsigned cost = highest_cost;
    for (std::size_t bytes = bytes_by_cost[cost];
         cost > 1 && (bytes += bytes_by_cost[cost - 1]) <= saved_bytes;)
      --cost;
    return cost;
  }

  MemoryPool& memory_;
  Reservation reservation_;
  PageBuffer pages_;
  std::size_t bucket_count_ = 64;
  bool system_exhausted_ = false;
};

}  // namespace gamesweep
