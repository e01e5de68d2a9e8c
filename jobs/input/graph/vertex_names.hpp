#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/huge_vector.hpp"

namespace gamesweep::jobs {

// Numbers names from 0 in the order in which they are added, at some 40 bytes a name beside its letters.
// Unlike an `Interner`, it finds a short name in its slot alone, which reads a large graph twice as fast.
class VertexNames {
 public:
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::string_view operator[](std::size_t vertex) const {
    return std::string_view(letters_).substr(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;

  // The name's number, new or not.
  std::uint32_t add(std::string_view name);
  // Adds many names and appends their numbers. On a large graph this is several times faster than `add`,
  // since the cache misses overlap.
  void add_all(const std::vector<std::string_view>& names, std::vector<std::uint32_t>& numbers);

 private:
  // A name of up to 11 bytes is its own key, so that a look-up reads nothing but the slot. The key of a
  // longer one is its hash, and the letters decide.
  struct Slot {
    std::uint64_t head = 0;
    std::uint32_t tail = 0;          // Three more bytes, and above them the length, or 255 for a long name.
    std::uint32_t vertex_after = 0;  // The vertex plus one; 0 in an empty slot.

    static Slot key_of(std::string_view name);
    [[nodiscard]] bool is_long() const { return tail >> 24 == 255; }
    [[nodiscard]] bool has_key(const Slot& key) const { return head == key.head && tail == key.tail; }
    [[nodiscard]] std::size_t hash() const;
  };

  [[nodiscard]] std::size_t locate(std::string_view name, const Slot& key) const;
  std::uint32_t add_keyed(std::string_view name, const Slot& key);
  void grow();

  std::string letters_;
  std::vector<std::uint32_t> starts_{0};
  HugeVector<Slot> slots_ = HugeVector<Slot>(16);
};

}  // namespace gamesweep::jobs
