#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "solver/zigzag/proof_log.hpp"

namespace gamesweep::zigzag::certificate {

// The facts logged so far, by exact key. Unlike a search's table, it forgets nothing.
template <typename Key>
class FactIndex {
 public:
  explicit FactIndex(ProofLog& log) : log_(log) {}

  [[nodiscard]] std::optional<FactId> find(const Key& key, std::uint64_t hash) const {
    for (std::size_t place = home(tag_of(hash)); slots_[place].entry != vacant; place = next(place)) {
      const Slot slot = slots_[place];
      if (slot.tag == tag_of(hash) && entries_[slot.entry].key == key) return entries_[slot.entry].fact;
    }
    return std::nullopt;
  }

  // Throws OutOfBudget.
  void add(const Key& key, std::uint64_t hash, FactId fact) {
    if (4 * entries_.size() >= 3 * slots_.size()) grow();
    if (entries_.size() % chunk == chunk - 1) reserve(slots_.size());
    insert({tag_of(hash), static_cast<std::uint32_t>(entries_.size())});
    entries_.push_back({key, fact});
  }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;
  static constexpr std::size_t chunk = 1024;

  struct Entry {
    Key key;
    FactId fact;
  };
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t entry = vacant;
  };

  static std::uint32_t tag_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32U); }
  [[nodiscard]] std::size_t home(std::uint32_t tag) const { return tag * slots_.size() >> 32U; }
  [[nodiscard]] std::size_t next(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }

  void insert(Slot slot) {
    std::size_t place = home(slot.tag);
    while (slots_[place].entry != vacant) place = next(place);
    slots_[place] = slot;
  }

  void reserve(std::size_t slots) {
    log_.set_writer_bytes((entries_.size() + chunk) * (sizeof(Entry) + sizeof(Entry) / 16) +
                          slots * sizeof(Slot));
  }

  void grow() {
    reserve(3 * slots_.size());
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    for (const Slot slot : old) {
      if (slot.entry != vacant) insert(slot);
    }
  }

  ProofLog& log_;
  std::deque<Entry> entries_;
  std::vector<Slot> slots_ = std::vector<Slot>(chunk);
};

}  // namespace gamesweep::zigzag::certificate
