#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/hash_index.hpp"

namespace gamesweep::jobs {

// Numbers distinct texts from 0, in the order in which they first appear. Unlike an `Interner`, it can be
// copied with its table.
class Dictionary {
 public:
  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  // The text's code, new or not.
  std::int32_t add(std::string_view text);

 private:
  std::vector<std::string> texts_;
  HashIndex<std::int32_t> codes_;
};

}  // namespace gamesweep::jobs
