#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/core/storage.hpp"

namespace gamesweep::impartial {

// Numbers the distinct lists of words that it is shown, from 0. Lists are compared whole, never by hash
// alone.
class ListIndex {
 public:
  using List = std::span<const std::uint32_t>;

  explicit ListIndex(MemoryPool& memory)
      : memory_(memory), words_(memory), starts_(memory, 1), slots_(memory, 8) {}

  // `list` does not lie in this index. Throws OutOfBudget, and then changes nothing.
  std::uint32_t number_of(List list);
  // Valid until a list is added.
  List operator[](std::uint32_t number) const {
    return words_.view().subspan(starts_[number], starts_[number + 1] - starts_[number]);
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  void save(ProgressWriter& writer) const;
  // Into an index that has only lists which the saved one began with. False if the stream ends early.
  bool restore(ProgressReader& reader);

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number_plus_one = 0;  // 0 in a vacant slot.
  };

  static void place(Storage<Slot>& slots, Slot slot);
  std::uint32_t add(List list, std::uint32_t hash);

  MemoryPool& memory_;
  Storage<std::uint32_t> words_;
  Storage<std::size_t> starts_;
  Storage<Slot> slots_;  // A power of two, and at most half full.
};

}  // namespace gamesweep::impartial
