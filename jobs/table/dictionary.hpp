#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamesweep::jobs {

// Numbers distinct texts from 0, in the order in which they first appear.
class Dictionary {
 public:
  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  [[nodiscard]] std::optional<std::int32_t> find(std::string_view text) const;
  std::int32_t add(std::string_view text);

 private:
  [[nodiscard]] std::size_t slot_of(std::string_view text) const;

  static constexpr std::int32_t vacant = -1;
  std::vector<std::string> texts_;
  // Open addressing over `texts_`: a map of strings would hold each text twice, or triple the memory.
  std::vector<std::int32_t> slots_ = std::vector<std::int32_t>(8, vacant);
};

}  // namespace gamesweep::jobs
