#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/core/hash.hpp"
#include "solver/core/hash_index.hpp"

namespace gamesweep {

// Numbers distinct lists from 0, so that equal lists are equal numbers. Lists are compared whole, and never
// move. Whatever throws OutOfBudget leaves it as it was.
template <typename Item>
class Interner {
 public:
  using List = std::span<const Item>;

  explicit Interner(MemoryPool& memory = MemoryPool::unlimited())
      : share_(memory), lists_(memory), index_(memory) {}

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(lists_.size()); }
  [[nodiscard]] List operator[](std::uint32_t number) const { return lists_[number].view(); }
  [[nodiscard]] std::optional<std::uint32_t> find(List list) const { return find(list, short_hash(list)); }

  // The list's number, new or not.
  std::uint32_t intern(List list) {
    const std::uint32_t hash = short_hash(list);
    if (const std::optional<std::uint32_t> known = find(list, hash)) return *known;
    index_.reserve(lists_.size() + 1);
    std::vector<Item>& block = block_with_room(list.size());
    const std::size_t start = block.size();
    lists_.push_back({block.data() + start, static_cast<std::uint32_t>(list.size())});
    block.resize(start + list.size());  // Not `insert`, since the list may be part of one in this block.
    std::ranges::copy(list, block.data() + start);
    index_.add(hash, size() - 1);
    return size() - 1;
  }

  void save(ProgressWriter& writer) const {
    writer.put(size());
    for (const Place& place : lists_) {
      writer.put(std::uint32_t{place.length});
      writer.write(std::as_bytes(place.view()));
    }
  }

  // False if the stream ends early, or unless what is here already is the beginning of what was saved.
  [[nodiscard]] bool restore(ProgressReader& reader) {
    return read_saved(reader, [&](List list) { return intern(list); });
  }
  // The same for an owner that keeps more about each list: `add(list)` interns it, and gives its number.
  template <typename Add>
  [[nodiscard]] static bool read_saved(ProgressReader& reader, Add add) {
    std::uint32_t count = 0;
    if (!reader.get(count)) return false;
    std::vector<Item> list;
    for (std::uint32_t number = 0, length = 0; number < count; ++number) {
      if (!reader.get(length)) return false;
      list.resize(length);
      if (length > 0 && !reader.read(std::as_writable_bytes(std::span(list)))) return false;
      if (add(list) != number) return false;
    }
    return true;
  }

 private:
  struct [[gnu::packed]] Place {
    const Item* items = nullptr;
    std::uint32_t length = 0;

    [[nodiscard]] List view() const { return {static_cast<const Item*>(items), std::size_t{length}}; }
  };

  static std::uint32_t short_hash(List list) { return static_cast<std::uint32_t>(hash_of(list) >> 32U); }

  [[nodiscard]] std::optional<std::uint32_t> find(List list, std::uint32_t hash) const {
    return index_.find(hash, [&](std::uint32_t number) { return std::ranges::equal((*this)[number], list); });
  }

  std::vector<Item>& block_with_room(std::size_t items) {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < items) {
      const std::size_t room = std::max({items, share_.bytes() / sizeof(Item) / 8, std::size_t{256}});
      share_.resize(share_.bytes() + room * sizeof(Item));
      blocks_.emplace_back().reserve(room);
    }
    return blocks_.back();
  }

  Reservation share_;  // Of the blocks.
  std::vector<std::vector<Item>> blocks_;
  Storage<Place> lists_;
  HashIndex<> index_;
};

}  // namespace gamesweep
