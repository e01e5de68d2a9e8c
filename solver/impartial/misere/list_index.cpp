#include "solver/impartial/misere/list_index.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gamesweep::impartial {

std::uint32_t ListIndex::number_of(List list) {
  std::uint64_t mixed = list.size();
  for (const std::uint32_t word : list) mixed = (mixed ^ mixed >> 29 ^ word) * 0x9e3779b97f4a7c15;
  const auto hash = static_cast<std::uint32_t>(mixed >> 32);
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask; slots_[at].number_plus_one != 0; at = (at + 1) & mask) {
    const std::uint32_t number = slots_[at].number_plus_one - 1;
    if (slots_[at].hash == hash && std::ranges::equal((*this)[number], list)) return number;
  }
  return add(list, hash);
}

void ListIndex::place(Storage<Slot>& slots, Slot slot) {
  const std::size_t mask = slots.size() - 1;
  std::size_t at = slot.hash & mask;
  while (slots[at].number_plus_one != 0) at = (at + 1) & mask;
  slots[at] = slot;
}

std::uint32_t ListIndex::add(List list, std::uint32_t hash) {
  if (size() >= std::size_t{1} << 31) throw std::length_error("the search has over 2^31 positions");
  if (2 * (size() + 1) > slots_.size()) {
    Storage<Slot> larger(memory_, 2 * slots_.size());
    for (const Slot slot : slots_) {
      if (slot.number_plus_one != 0) place(larger, slot);
    }
    slots_ = std::move(larger);
  }
  const std::size_t start = starts_.back();
  words_.resize(start + list.size());
  std::ranges::copy(list, words_.begin() + start);
  starts_.push_back(words_.size());
  place(slots_, {hash, static_cast<std::uint32_t>(size())});
  return static_cast<std::uint32_t>(size() - 1);
}

void ListIndex::save(ProgressWriter& writer) const {
  writer.put(static_cast<std::uint32_t>(size()));
  for (std::uint32_t number = 0; number < size(); ++number) {
    writer.put(static_cast<std::uint32_t>((*this)[number].size()));
    writer.write(std::as_bytes((*this)[number]));
  }
}

bool ListIndex::restore(ProgressReader& reader) {
  std::uint32_t count = 0;
  if (!reader.get(count)) return false;
  std::vector<std::uint32_t> list;
  for (std::uint32_t length = 0; count > 0; --count) {
    if (!reader.get(length)) return false;
    list.resize(length);
    if (length > 0 && !reader.read(std::as_writable_bytes(std::span(list)))) return false;
    number_of(list);
  }
  return true;
}

}  // namespace gamesweep::impartial
