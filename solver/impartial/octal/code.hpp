#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gamesweep::impartial {

// The rules of an octal game. Digit k says what may be left of a heap after k objects are taken from it:
// nothing (1), one heap (2) or two heaps (4).
class OctalCode {
 public:
  static constexpr std::size_t most_digits = 64;

  // `0.77`, `.77` or `4.07`. Throws std::invalid_argument with the cause.
  explicit OctalCode(std::string_view text);

  // With the digit before the point, and without trailing zeros.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t largest_take() const { return digits_.size() - 1; }

  [[nodiscard]] bool may_empty(std::uint64_t heap) const {
    return heap < digits_.size() && (digits_[heap] & 1) != 0;
  }
  // The numbers that may be taken to leave one heap, and to leave two. Ascending.
  [[nodiscard]] const std::vector<std::uint32_t>& takes() const { return takes_; }
  [[nodiscard]] const std::vector<std::uint32_t>& splits() const { return splits_; }

 private:
  std::vector<std::uint8_t> digits_;
  std::vector<std::uint32_t> takes_;
  std::vector<std::uint32_t> splits_;
};

}  // namespace gamesweep::impartial
