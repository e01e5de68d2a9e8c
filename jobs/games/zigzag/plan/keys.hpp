#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/game/parameters.hpp"

namespace gamesweep::jobs {

std::vector<Key> zigzag_keys();

// A sweep's keys, with the values of its preset in place of the usual defaults.
class ZigzagKeys {
 public:
  explicit ZigzagKeys(const Parameters& parameters);

  [[nodiscard]] const Parameters& given() const { return parameters_; }
  [[nodiscard]] Setting operator[](std::string_view key) const;

 private:
  const Parameters& parameters_;
  std::optional<std::size_t> preset_;
};

template <typename Names>
std::vector<std::string> as_strings(const Names& names) {
  return {names.begin(), names.end()};
}

}  // namespace gamesweep::jobs
