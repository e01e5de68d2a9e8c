#include "solver/impartial/heap_values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>
#include <vector>

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t plain_values_layout = 0x5355'0001;   // "SU", version 1: two bytes a value.
constexpr std::uint32_t packed_values_layout = 0x5355'0002;  // Version 2: as many bits as the largest needs.
constexpr std::uint32_t periodic_values_layout =
    0x5355'0003;  // Version 3: a period, and the values to its end.
constexpr std::size_t values_in_block = 4096;

// A power of two, so that no value straddles two words. The first value of a word is in its lowest bits.
unsigned bits_for(std::span<const std::uint16_t> values) {
  std::uint16_t any = 1;
  for (const std::uint16_t value : values) any |= value;
  return std::bit_ceil(static_cast<unsigned>(std::bit_width(any)));
}

// Calls `convert(word, first value, count)` for each word. All but the last get a constant count, for speed.
template <unsigned Bits = 1, typename Convert>
void for_each_word(unsigned bits, std::size_t values, const Convert& convert) {
  if constexpr (Bits < 16) {
    if (bits != Bits) return for_each_word<2 * Bits>(bits, values, convert);
  }
  constexpr std::size_t each = 64 / Bits;
  for (std::size_t word = 0; word < values / each; ++word)
    convert.template operator()<Bits>(word, word * each, each);
  if (values % each != 0)
    convert.template operator()<Bits>(values / each, values - values % each, values % each);
}

void pack(std::span<const std::uint16_t> values, unsigned bits, std::uint64_t* words) {
  for_each_word(bits, values.size(),
                [=]<unsigned Bits>(std::size_t word, std::size_t first, std::size_t count) {
                  std::uint64_t packed = 0;
#pragma GCC unroll 64
                  for (std::size_t place = 0; place < count; ++place)
                    packed |= std::uint64_t{values[first + place]} << place * Bits;
                  words[word] = packed;
                });
}

void unpack(const std::uint64_t* words, unsigned bits, std::span<std::uint16_t> values) {
  for_each_word(
      bits, values.size(), [=]<unsigned Bits>(std::size_t word, std::size_t first, std::size_t count) {
        const std::uint64_t packed = words[word];
#pragma GCC unroll 64
        for (std::size_t place = 0; place < count; ++place)
          values[first + place] = static_cast<std::uint16_t>(packed >> place * Bits & ((1U << Bits) - 1));
      });
}

void save_packed(std::span<const std::uint16_t> values, ProgressWriter& writer) {
  const unsigned bits = bits_for(values);
  writer.put(std::array<std::uint64_t, 2>{values.size(), bits});
  for (std::size_t heap = 0; heap < values.size(); heap += values_in_block) {
    std::vector<std::uint64_t> block(values_in_block / 64 * bits);
    pack(values.subspan(heap, std::min(values_in_block, values.size() - heap)), bits, block.data());
    writer.write(std::as_bytes(std::span(block)));
  }
}

void restore_packed(Storage<std::uint16_t>& values, ProgressReader& reader) {
  const auto count = reader.take<std::uint64_t>();
  const auto bits = static_cast<unsigned>(reader.take<std::uint64_t>());
  std::vector<std::uint64_t> block(values_in_block / 64 * bits);
  // From half the size it grows once, and to the capacity that an unbroken run has.
  values.resize(0);
  values.reserve((count + 1) / 2);
  values.resize(count);
  for (std::size_t heap = 0; heap < count; heap += values_in_block) {
    reader.take_all(std::span(block));
    unpack(block.data(), bits, {&values[heap], std::min(values_in_block, count - heap)});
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
    if (const std::optional<Period> period = find_repeat(values_.view(), window)) keep_only(*period);
    searched_ = milestone;
  }
}

void HeapValues::keep_only(Period period) {
  const std::span<const std::uint16_t> kept = values_.view().first(period.start + period.length);
  bits_ = bits_for(kept);
  packed_.resize((kept.size() * bits_ + 63) / 64);
  pack(kept, bits_, packed_.begin());
  values_ = Storage<std::uint16_t>(values_.pool());
  period_ = period;
}

Heap HeapValues::heap_past_period() const {
  if (!window_) throw std::invalid_argument("an infinite set has no window");
  return std::numeric_limits<Heap>::max();
}

void HeapValues::save(ProgressWriter& writer) const {
  if (period_) {
    writer.put(periodic_values_layout);
    writer.put(std::array<std::uint64_t, 3>{period_->start, period_->length, bits_});
    return packed_.save(writer);
  }
  // A few values would take more room as a whole block.
  const bool packs = values_.size() >= values_in_block;
  writer.put(packs ? packed_values_layout : plain_values_layout);
  packs ? save_packed(values_.view(), writer) : values_.save(writer);
}

void HeapValues::restore(ProgressReader& reader) {
  searched_ = 0;
  period_.reset();
  if (reader.take_layout(periodic_values_layout)) {
    const auto [start, length, bits] = reader.take<std::array<std::uint64_t, 3>>();
    packed_.restore(reader);
    values_.resize(0);
    bits_ = static_cast<unsigned>(bits);
    period_ = {start, length};
  } else if (reader.take_layout(packed_values_layout)) {
    restore_packed(values_, reader);
  } else if (reader.take_layout(plain_values_layout)) {
    values_.restore(reader);
  }
}

}  // namespace gamesweep::impartial
