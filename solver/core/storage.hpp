#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "solver/core/huge_vector.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/core/progress.hpp"

namespace gamesweep {

// A vector whose memory counts against a pool. Growth that the pool cannot bear throws OutOfBudget and
// changes nothing.
template <typename Item>
class Storage {
 public:
  explicit Storage(MemoryPool& pool, std::size_t size = 0) : share_(pool) { resize(size); }
  Storage(const Storage& other) : share_(other.pool(), other.size() * item_bytes), items_(other.items_) {}
  Storage(Storage&&) noexcept = default;
  Storage& operator=(const Storage& other) { return *this = Storage(other); }
  // What it held goes with `other`, and is charged until then.
  Storage& operator=(Storage&& other) noexcept {
    std::swap(share_, other.share_);
    items_.swap(other.items_);
    return *this;
  }
  ~Storage() = default;

  [[nodiscard]] MemoryPool& pool() const { return share_.pool(); }

  void reserve(std::size_t capacity) {
    if (capacity <= items_.capacity()) return;
    share_.resize((items_.capacity() + capacity) * item_bytes);  // Both blocks exist during the copy.
    items_.reserve(capacity);
    share_.resize(capacity * item_bytes);
  }
  void resize(std::size_t size) {
    make_room(size);
    items_.resize(size);
  }
  void push_back(const Item& item) {
    make_room(items_.size() + 1);
    items_.push_back(item);
  }
  void pop_back() { items_.pop_back(); }

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  Item& operator[](std::size_t index) {
    assert(index < size());
    return items_[index];
  }
  const Item& operator[](std::size_t index) const {
    assert(index < size());
    return items_[index];
  }
  Item& back() { return items_.back(); }
  Item* begin() { return items_.data(); }
  Item* end() { return items_.data() + items_.size(); }
  [[nodiscard]] const Item* begin() const { return items_.data(); }
  [[nodiscard]] const Item* end() const { return items_.data() + items_.size(); }
  [[nodiscard]] std::span<const Item> view() const { return items_; }

  // Writes the first `count` items.
  void save(ProgressWriter& writer, std::size_t count) const {
    assert(count <= size());
    writer.put(std::uint64_t{count});
    writer.write(std::as_bytes(view().first(count)));
  }
  void save(ProgressWriter& writer) const { save(writer, size()); }

  // It gets the capacity that growing would have given it, so that a resumed job needs no more memory than an
  // unbroken one.
  void restore(ProgressReader& reader) {
    const auto count = reader.take<std::uint64_t>();
    items_.clear();
    if (count > items_.capacity()) reserve(step_for(count));
    // In pieces, since a stop is heard only while reading.
    for (std::size_t first = 0; first < count; first = size()) {
      items_.resize(std::min<std::size_t>(count, first + (1U << 20U)));
      reader.take_all(std::span(items_).subspan(first));
    }
  }

 private:
  static constexpr std::size_t item_bytes =
      sizeof(Item);  // NOLINT(bugprone-sizeof-expression): or a pointer.

  // Gradual growth goes by the same steps, each half again the last, whatever sizes were asked for on the
  // way.
  static std::size_t step_for(std::size_t size) {
    std::size_t step = 1;
    while (step < size && step < SIZE_MAX / 2) step += std::max<std::size_t>(step / 2, 1);
    return step;
  }
  void make_room(std::size_t size) {
    if (size > items_.capacity()) reserve(size > 2 * items_.capacity() ? size : step_for(size));
  }

  Reservation share_;
  HugeVector<Item> items_;
};

}  // namespace gamesweep
