#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamesweep::jobs {

// Numbers names from 0 in the order in which they are added, at some 20 bytes a name beside its letters.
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
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t vertex_after = 0;  // The vertex plus one; 0 in an empty slot.
  };

  [[nodiscard]] std::size_t locate(std::string_view name, std::uint32_t hash) const;
  std::uint32_t add_hashed(std::string_view name, std::uint32_t hash);
  void grow();

  std::string letters_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace gamesweep::jobs
