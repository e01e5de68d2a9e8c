#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/core/hash.hpp"
#include "solver/core/packed_numbers.hpp"
#include "solver/core/storage.hpp"

namespace gamesweep {

// A map from keys of `Width` 64-bit words to 32-bit values, which lie together so that a look-up misses the
// cache once. It keeps whole keys and forgets nothing. The width may be left to the constructor.
template <typename Word, std::size_t Width = std::dynamic_extent>
class FlatMap {
 public:
  static_assert(sizeof(Word) == 8);
  using Key = std::span<const Word, Width>;

  explicit FlatMap(MemoryPool& memory, std::size_t width = Width) : width_(width), words_(memory) {
    assert(width != std::dynamic_extent && (Width == std::dynamic_extent || width == Width));
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] std::optional<std::uint32_t> find(Key key) const {
    if (size_ == 0) return std::nullopt;
    const Word mark = words_[place_of(key)];
    return mark == 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(mark - 1));
  }

  // Throws OutOfBudget, and then changes nothing. It never does for a key that was set before.
  void set(Key key, std::uint32_t value) {
    if (is_crowded(size_, slots_) && !find(key)) grow(key);
    const std::size_t place = place_of(key);
    if (words_[place] == 0) {
      std::ranges::copy(key, words_.begin() + place + 1);
      ++size_;
    }
    words_[place] = Word{value} + 1;
  }

  // The key's value, which `compute` gives the first time. That may use this map.
  template <typename Compute>
  std::uint32_t recall(Key key, Compute compute) {
    if (const std::optional<std::uint32_t> known = find(key)) return *known;
    const auto value = static_cast<std::uint32_t>(compute());
    set(key, value);
    return value;
  }

  // Calls `visit(key, value)` for each, in no fixed order.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (const Word* slot = words_.begin(); slot != words_.end(); slot += width() + 1) {
      if (*slot != 0) visit(Key(slot + 1, width()), static_cast<std::uint32_t>(*slot - 1));
    }
  }

  // Also gives back its memory.
  void clear() { *this = FlatMap(words_.pool(), width()); }

  void save(ProgressWriter& writer) const {
    writer.put(std::uint64_t{size_});
    writer.put(seed_);
    PackedWriter packed(writer);
    for_each([&](Key key, std::uint32_t value) {
      packed.put(value);
      for (const Word word : key) packed.put(static_cast<std::uint64_t>(word));
    });
    packed.flush();
  }

  // In place of what it holds. With the size and the seed that it had, the keys come in the order of their
  // slots, and miss no cache. Only the speed rests on that.
  void restore(ProgressReader& reader) {
    clear();
    const auto count = reader.take<std::uint64_t>();
    seed_ = reader.take<std::uint64_t>();
    if (count == 0) return;
    std::size_t slots = fewest_slots;
    while (is_crowded(count - 1, slots)) slots *= 2;
    words_.resize(slots * (width() + 1));
    slots_ = slots;
    PackedReader packed(reader);
    std::vector<Word> key(width());
    for (std::uint64_t entry = 0; entry < count; ++entry) {
      const auto value = static_cast<std::uint32_t>(packed.take());
      for (Word& word : key) word = static_cast<Word>(packed.take());
      set(Key(key.data(), width()), value);
    }
  }

 private:
  static constexpr std::size_t fewest_slots = 16;
  static bool is_crowded(std::size_t size, std::size_t slots) { return 3 * size >= 2 * slots; }

  [[nodiscard]] std::size_t width() const { return Width == std::dynamic_extent ? width_ : Width; }

  // Where the key's slot begins, or the vacant one that it would take.
  [[nodiscard]] std::size_t place_of(Key key) const {
    assert(key.size() == width());
    for (std::uint64_t slot = hash_of(key, seed_);; ++slot) {
      const std::size_t place = (slot & (slots_ - 1)) * (width() + 1);
      if (words_[place] == 0 || holds(place, key)) return place;
    }
  }

  // Keys are short, and a call of `memcmp` would take longer than this loop.
  [[nodiscard]] bool holds(std::size_t place, Key key) const {
    Word difference = 0;
    for (std::size_t i = 0; i < key.size(); ++i) difference |= key[i] ^ words_[place + 1 + i];
    return difference == 0;
  }

  void grow(Key newcomer) {
    const std::size_t slots = std::max(2 * slots_, fewest_slots);
    const auto old = std::exchange(words_, Storage<Word>(words_.pool(), slots * (width() + 1)));
    slots_ = slots;
    // Keys that come in the order of another map's slots would crowd into long runs if both had one hash
    // function. In that order another key arrives here, and gives another seed. A small map is too quick to
    // care.
    if (slots == 4096) seed_ = hash_of(newcomer, seed_ + 1);
    for (const Word* slot = old.begin(); slot != old.end(); slot += width() + 1) {
      if (*slot != 0) std::copy_n(slot, width() + 1, words_.begin() + place_of(Key(slot + 1, width())));
    }
  }

  std::size_t width_;
  std::size_t size_ = 0;
  std::size_t slots_ = 0;  // Or a power of two.
  std::uint64_t seed_ = 0;
  Storage<Word> words_;  // A slot is the value plus one, or 0 if it is vacant, and then the key.
};

}  // namespace gamesweep
