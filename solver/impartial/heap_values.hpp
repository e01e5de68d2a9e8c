#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>

#include "solver/core/storage.hpp"
#include "solver/impartial/period.hpp"

namespace gamesweep::impartial {

// A value for each of the heaps 0, 1, 2..., computed on demand until a period is proved.
class HeapValues {
 public:
  // Appends values until there are `count`.
  using Extend = std::function<void(Storage<std::uint16_t>& values, std::size_t count)>;

  // From heap `window` on, a value depends on so many before it and on nothing else. Empty if there is no
  // such bound, and so no proof of a period.
  HeapValues(std::optional<std::uint32_t> window, MemoryPool& memory)
      : window_(window), values_(memory), packed_(memory) {}

  // Makes `at` valid up to `heap`.
  void reach(Heap heap, const Extend& extend);
  // A heap that only a period reaches. Throws std::invalid_argument if there is no window.
  [[nodiscard]] Heap heap_past_period() const;
  // The least period and preperiod, once that heap is reached.
  [[nodiscard]] Period period() const { return period_.value(); }

  // Of those that `Extend` would be given.
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] bool has_reached(Heap heap) const { return period_ || heap < values_.size(); }
  [[nodiscard]] std::uint16_t at(Heap heap) const {
    if (heap < values_.size()) return values_[heap];
    if (!period_) throw std::out_of_range("the heap has not been reached");
    const Heap place = bits_ * (heap < period_->start + period_->length ? heap : period_->fold(heap));
    return static_cast<std::uint16_t>(packed_[place / 64] >> place % 64 & ((1U << bits_) - 1));
  }

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  void keep_only(Period period);

  std::optional<std::uint32_t> window_;
  Storage<std::uint16_t> values_;
  std::size_t searched_ = 0;  // So many values are known to show no period.

  // Once it is proved, the values up to its end are packed, and `values_` is empty. So they cost the
  // sequences that follow little memory, and a stop little time.
  std::optional<Period> period_;
  unsigned bits_ = 0;
  Storage<std::uint64_t> packed_;
};

}  // namespace gamesweep::impartial
