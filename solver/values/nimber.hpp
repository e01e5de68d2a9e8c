#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/core/outcome.hpp"

namespace gamesweep::values {

// A Grundy value. The value of a sum of games is the XOR of its parts' values.
enum class Nimber : std::uint64_t { zero = 0 };

constexpr std::uint64_t number(Nimber value) { return static_cast<std::uint64_t>(value); }
constexpr Nimber operator^(Nimber a, Nimber b) { return Nimber{number(a) ^ number(b)}; }
constexpr Outcome outcome_of(Nimber value) {
  return value == Nimber::zero ? Outcome::second : Outcome::first;
}

// Whoever cannot move loses in normal play, and wins in misère play.
enum class Convention : std::uint8_t { normal, misere };

// The value of a position without a move. Every other has the least value that none of its options has, and
// is lost if that is zero. In misère play the values of a sum's parts do not give the value of the sum.
constexpr Nimber final_value(Convention convention) {
  return Nimber{convention == Convention::misere ? 1U : 0U};
}

// A game is tame if it, and all that follows from it, behaves like Nim in misère play: each position is firm,
// with the same value as in normal play, or fickle, with 0 in place of 1 or 1 in place of 0.
enum class Temper : std::uint8_t { unknown, firm, fickle };

// The least number missing from a set, for many sets in a row. Starting a set clears nothing.
class Mex {
 public:
  // `options` bounds the size of the set, and so the answer.
  void start(std::size_t options) {
    if (seen_in_.size() <= options) seen_in_.resize(options + 1);
    bound_ = options;
    ++round_;
  }
  void add(std::size_t value) { seen_in_[value < bound_ ? value : bound_] = round_; }
  [[nodiscard]] std::size_t least_missing() const {
    std::size_t value = 0;
    while (value < bound_ && seen_in_[value] == round_) ++value;
    return value;
  }

 private:
  std::vector<std::uint64_t> seen_in_;
  std::size_t bound_ = 0;
  std::uint64_t round_ = 0;
};

}  // namespace gamesweep::values
