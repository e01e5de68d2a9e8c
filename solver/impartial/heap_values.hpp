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
  HeapValues(std::optional<std::uint32_t> window, MemoryPool& memory) : window_(window), values_(memory) {}

  // Makes `at` valid up to `heap`.
  void reach(Heap heap, const Extend& extend);
  // A heap that only a period reaches. Throws std::invalid_argument if there is no window.
  [[nodiscard]] Heap heap_past_period() const;
  // The least period and preperiod, once that heap is reached.
  [[nodiscard]] Period period() const { return period_.value(); }

  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] bool has_reached(Heap heap) const { return period_ || heap < values_.size(); }
  [[nodiscard]] std::uint16_t at(Heap heap) const {
    if (!has_reached(heap)) throw std::out_of_range("the heap has not been reached");
    return values_[heap < values_.size() ? heap : period_->fold(heap)];
  }

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  std::optional<std::uint32_t> window_;
  Storage<std::uint16_t> values_;
  std::size_t searched_ = 0;  // So many values are known to show no period.
  std::optional<Period> period_;
};

}  // namespace gamesweep::impartial
