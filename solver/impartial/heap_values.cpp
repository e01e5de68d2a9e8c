#include "solver/impartial/heap_values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t plain_values_layout = 0x5355'0001;   // "SU", version 1: two bytes a value.
constexpr std::uint32_t packed_values_layout = 0x5355'0002;  // Version 2: as many bits as the largest needs.
constexpr std::size_t values_in_block = 4096;

// A block has a word for each bit of a value, for each 64 values. The first value is in the lowest bits.
using PackedBlock = std::array<std::uint64_t, values_in_block / 4>;

std::span<std::uint64_t> words_of(PackedBlock& block, unsigned bits) {
  return std::span(block).first(values_in_block / 64 * bits);
}

void save_packed(std::span<const std::uint16_t> values, ProgressWriter& writer) {
  std::uint16_t any = 1;
  for (const std::uint16_t value : values) any |= value;
  const unsigned bits = std::bit_ceil(static_cast<unsigned>(std::bit_width(any)));
  writer.put(std::array<std::uint64_t, 2>{values.size(), bits});
  PackedBlock block;
  for (std::size_t heap = 0; heap < values.size();) {
    for (std::uint64_t& word : words_of(block, bits)) {
      word = 0;
      for (unsigned shift = 0; shift < 64 && heap < values.size(); shift += bits)
        word |= std::uint64_t{values[heap++]} << shift;
    }
    writer.write(std::as_bytes(words_of(block, bits)));
  }
}

void restore_packed(Storage<std::uint16_t>& values, ProgressReader& reader) {
  const auto count = reader.take<std::uint64_t>();
  const auto bits = static_cast<unsigned>(reader.take<std::uint64_t>());
  PackedBlock block;
  values.resize(0);
  for (std::size_t heap = 0; heap < count;) {
    reader.take_all(words_of(block, bits));
    values.resize(std::min(count, heap + values_in_block));
    for (const std::uint64_t word : words_of(block, bits)) {
      for (unsigned shift = 0; shift < 64 && heap < count; shift += bits)
        values[heap++] = static_cast<std::uint16_t>(word >> shift & ((1U << bits) - 1));
    }
  }
}

}  // namespace

// When a window recurs, all that follows it recurs too. The nearest recurrence gives the least period.
void HeapValues::reach(Heap heap, const Extend& extend) {
  if (!window_) return extend(values_, std::min(heap, largest_heap) + 1);
  const std::size_t window = *window_;
  while (!has_reached(heap)) {
    // A small heap does not wait for the period of a set with huge moves.
    if (heap < 4 * window) return extend(values_, heap + 1);
    // The same milestones wherever the work was stopped.
    std::size_t milestone = 4 * window;
    while (milestone < values_.size() || milestone <= searched_) milestone += milestone / 2;
    extend(values_, milestone);
    period_ = find_repeat(values_.view(), window);
    searched_ = milestone;
  }
}

Heap HeapValues::heap_past_period() const {
  if (!window_) throw std::invalid_argument("an infinite set has no window");
  return std::numeric_limits<Heap>::max();
}

// A few values would take more room as a whole block.
void HeapValues::save(ProgressWriter& writer) const {
  const bool packs = values_.size() >= values_in_block;
  writer.put(packs ? packed_values_layout : plain_values_layout);
  packs ? save_packed(values_.view(), writer) : values_.save(writer);
}

void HeapValues::restore(ProgressReader& reader) {
  if (reader.take_layout(packed_values_layout)) {
    restore_packed(values_, reader);
  } else if (reader.take_layout(plain_values_layout)) {
    values_.restore(reader);
  }
  searched_ = 0;
  period_.reset();
}

}  // namespace gamesweep::impartial
