#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "solver/core/wide.hpp"

namespace gamesweep::values {

// A fraction whose denominator is a power of two: the value of a short game that is a number. It is below
// 2^62 in size, and its denominator is at most 2^62. A result that is not throws std::overflow_error.
class Dyadic {
 public:
  using Ticks = Int128;  // 2^64 of them make 1, so that four lie between two numbers.
  static constexpr unsigned most_halvings = 62;

  constexpr Dyadic() = default;
  // numerator / 2^halvings.
  explicit Dyadic(Ticks numerator, unsigned halvings = 0);

  [[nodiscard]] Ticks numerator() const { return ticks_ >> (64 - halvings()); }
  [[nodiscard]] unsigned halvings() const;
  [[nodiscard]] Dyadic half() const { return Dyadic(numerator(), halvings() + 1); }
  // Such as `-3/4`.
  [[nodiscard]] std::string text() const;
  // Such as `-0.75`, with every digit.
  [[nodiscard]] std::string decimal() const;
  // Empty if no double equals it.
  [[nodiscard]] std::optional<double> exact_double() const;
  [[nodiscard]] double nearest_double() const { return static_cast<double>(ticks_) * 0x1p-64; }

  Dyadic operator-() const { return from_ticks(-ticks_); }
  friend Dyadic operator+(Dyadic a, Dyadic b) { return from_ticks(a.ticks_ + b.ticks_); }
  friend Dyadic operator-(Dyadic a, Dyadic b) { return a + -b; }
  auto operator<=>(const Dyadic&) const = default;

 private:
  friend class Bound;
  static Dyadic from_ticks(Ticks ticks);

  Ticks ticks_ = 0;
};

// A place on the number line: at a number, or just above or below it.
class Bound {
 public:
  constexpr Bound() = default;
  explicit Bound(Dyadic number) : ticks_(number.ticks_) {}
  // Below every number.
  static Bound lowest() { return Bound(-(Dyadic::Ticks{1} << 126U) - 4); }

  [[nodiscard]] Dyadic number() const { return Dyadic::from_ticks((ticks_ + 1) & ~Dyadic::Ticks{3}); }
  // From just below a number to the number, or from there to just above it.
  [[nodiscard]] Bound next() const { return Bound(ticks_ + 1); }
  [[nodiscard]] Bound previous() const { return Bound(ticks_ - 1); }
  Bound operator-() const { return Bound(-ticks_); }
  auto operator<=>(const Bound&) const = default;

  // The number of least birthday that is strictly between the two, if there is one.
  static std::optional<Dyadic> simplest_between(Bound low, Bound high);

 private:
  explicit Bound(Dyadic::Ticks ticks) : ticks_(ticks) {}

  Dyadic::Ticks ticks_ = 0;
};

}  // namespace gamesweep::values
