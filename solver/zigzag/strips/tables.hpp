#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/core/memory_pool.hpp"
#include "solver/core/progress.hpp"

// The two containers of the strip solver. Both charge a pool, and throw OutOfBudget before they outgrow it.
namespace gamesweep::zigzag::strips {

using Words = std::span<const std::uint32_t>;

// Numbers distinct sequences from 0, so that equal ones are equal numbers. A sequence never moves.
class Interner {
 public:
  explicit Interner(MemoryPool& memory) : reservation_(memory) {}

  std::uint32_t intern(Words words);
  [[nodiscard]] Words operator[](std::uint32_t number) const {
    return {starts_[number] + 1, *starts_[number]};
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size()); }

  void save(ProgressWriter& writer) const;
  // What is here already must be the beginning of what was saved.
  [[nodiscard]] bool restore(ProgressReader& reader);

 private:
  [[nodiscard]] std::size_t place_of(Words words) const;
  void grow_index();

  Reservation reservation_;
  std::vector<std::vector<std::uint32_t>> blocks_;  // Each sequence follows its length.
  std::vector<const std::uint32_t*> starts_;
  std::vector<std::uint32_t> index_;  // Open addressing: a number plus one, or 0.
};

// Results by whole keys.
class Memo {
 public:
  explicit Memo(MemoryPool& memory) : reservation_(memory) {}

  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t key) const {
    if (entries_.empty()) return std::nullopt;
    const Entry& entry = entries_[place_of(key)];
    return entry.used ? std::optional(entry.value) : std::nullopt;
  }

  // `compute` may use this memo.
  template <typename Compute>
  std::uint32_t recall(std::uint64_t key, Compute compute) {
    if (const std::optional<std::uint32_t> known = find(key)) return *known;
    const auto value = static_cast<std::uint32_t>(compute());
    insert(key, value);
    return value;
  }

  void clear();

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t value = 0;
    bool used = false;
  };

  [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
    const std::size_t last = entries_.size() - 1;
    std::size_t place = ((key ^ (key >> 29)) * 0x9e3779b97f4a7c15U) >> 32 & last;
    while (entries_[place].used && entries_[place].key != key) place = (place + 1) & last;
    return place;
  }
  void insert(std::uint64_t key, std::uint32_t value);

  Reservation reservation_;
  std::vector<Entry> entries_;
  std::size_t count_ = 0;
};

constexpr std::uint64_t pair_key(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}

}  // namespace gamesweep::zigzag::strips
