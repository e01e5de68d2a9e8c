#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gamesweep::impartial {

// The rules of a take-and-break game. Digit k says what may be left of a heap after k objects are taken from
// it: nothing (1), one heap (2), two heaps (4) or three (8).
class OctalCode {
 public:
  static constexpr std::size_t most_digits = 64;

  // `0.77`, `.77`, `4.07`, `4` or `0.3F`; `0.30[3]` or `0.777...` for digits that repeat; `4!.0` if a split
  // that takes nothing must leave unequal heaps; or a name such as `kayles`. Throws std::invalid_argument.
  explicit OctalCode(std::string_view text);

  // With the digit before the point, and as short as it can be.
  [[nodiscard]] std::string text() const;
  // The number of digits after the point, with those that repeat counted once.
  [[nodiscard]] std::size_t largest_take() const { return digits_.size() - 1; }
  // So many of the last digits repeat for ever.
  [[nodiscard]] std::size_t repeating() const { return repeating_; }

  // Whether a move may take so many objects, and leave so many heaps.
  [[nodiscard]] bool may_leave(std::uint64_t take, std::size_t heaps) const {
    if (take >= digits_.size() && repeating_ == 0) return false;
    if (take >= digits_.size()) take = digits_.size() - repeating_ + (take - digits_.size()) % repeating_;
    return (digits_[take] >> heaps & 1) != 0;
  }
  [[nodiscard]] bool may_empty(std::uint64_t heap) const { return may_leave(heap, 0); }
  // Whether a split that takes so many must leave unequal heaps.
  [[nodiscard]] bool is_unequal(std::uint64_t take) const { return unequal_ && take == 0; }
  // The numbers up to `largest_take` that may be taken to leave one heap, two and three. Ascending.
  [[nodiscard]] const std::vector<std::uint32_t>& takes() const { return takes_; }
  [[nodiscard]] const std::vector<std::uint32_t>& splits() const { return splits_; }
  [[nodiscard]] const std::vector<std::uint32_t>& triple_splits() const { return triple_splits_; }

  // No digit repeats, and none is above 7.
  [[nodiscard]] bool is_octal() const { return repeating_ == 0 && triple_splits_.empty(); }
  // Every digit is 0 or 3.
  [[nodiscard]] bool is_subtraction() const;

 private:
  void read_fraction(std::string_view fraction);
  void shorten();

  std::vector<std::uint8_t> digits_;
  std::size_t repeating_ = 0;
  bool unequal_ = false;
  std::vector<std::uint32_t> takes_;
  std::vector<std::uint32_t> splits_;
  std::vector<std::uint32_t> triple_splits_;
};

}  // namespace gamesweep::impartial
