#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "solver/core/hash_index.hpp"

namespace gamesweep::zigzag::certificate {

// Names a position exactly. All keys of one proof have the same length.
struct FactKey {
  std::span<const std::uint64_t> words;
  std::uint64_t hash = 0;
};

// Where a fact was logged, and what it is worth to remember that.
struct FactNote {
  std::uint32_t part = 0;
  std::uint32_t fact = 0;
  std::uint32_t tag = 0;          // The top of the key's hash. The index sets it.
  std::uint8_t cost = 0;          // The logarithm of the number of facts behind it.
  mutable std::uint8_t uses = 0;  // Of late.
  bool awaited = false;           // An unfinished fact needs it.
};

// Facts by exact key. Unlike a search's table, it forgets nothing unless it is told to.
class KeyIndex {
 public:
  [[nodiscard]] const FactNote* find(const FactKey& key) const {
    if (key.words.size() != width_) return nullptr;
    const auto found = index_.find(
        tag_of(key), [&](std::uint32_t entry) { return std::ranges::equal(key.words, words(entry)); });
    return found ? &notes_[*found] : nullptr;
  }

  // The key is new. One of another length than the others takes their place.
  void add(const FactKey& key, FactNote note);
  void keep_if(const std::function<bool(FactNote&)>& wanted);

  // Entries are numbered in the order of their arrival.
  [[nodiscard]] std::size_t size() const { return notes_.size(); }
  [[nodiscard]] FactNote& note(std::size_t entry) { return notes_[entry]; }
  [[nodiscard]] const FactNote& note(std::size_t entry) const { return notes_[entry]; }
  [[nodiscard]] FactKey key(std::size_t entry) const {
    return {words(entry), std::uint64_t{notes_[entry].tag} << 32U};
  }

  // At most.
  [[nodiscard]] std::size_t bytes_per_entry() const {
    return 8 * width_ + sizeof(FactNote) + HashIndex<>::bytes_per_entry;
  }
  [[nodiscard]] std::size_t bytes() const { return size() * bytes_per_entry(); }

 private:
  static constexpr std::size_t keys_per_block = 256;

  static std::uint32_t tag_of(const FactKey& key) { return static_cast<std::uint32_t>(key.hash >> 32U); }
  [[nodiscard]] std::span<const std::uint64_t> words(std::size_t entry) const {
    return std::span(blocks_[entry / keys_per_block]).subspan(entry % keys_per_block * width_, width_);
  }
  void set_words(std::size_t entry, std::span<const std::uint64_t> words);

  std::size_t width_ = 0;
  std::vector<std::vector<std::uint64_t>> blocks_;
  std::deque<FactNote> notes_;
  HashIndex<> index_;
};

}  // namespace gamesweep::zigzag::certificate
