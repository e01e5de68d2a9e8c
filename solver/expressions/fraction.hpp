#pragma once

#include <compare>
#include <utility>

#include "solver/core/arithmetic.hpp"
#include "solver/core/wide.hpp"

// Numbers with a decimal point, and what is computed from them: exact, or else it says why not.
namespace gamesweep::expressions {

// Not in lowest terms, which would cost more than all the rest.
struct Fraction {
  Int128 numerator = 0;
  Int128 denominator = 1;  // Positive.

  // The whole part, rounded down, and the numerator of the rest.
  [[nodiscard]] std::pair<Int128, Int128> split() const {
    const Int128 rest = numerator % denominator;
    return {numerator / denominator - (rest < 0 ? 1 : 0), rest < 0 ? rest + denominator : rest};
  }

  std::strong_ordering operator<=>(const Fraction& other) const {
    Int128 left = 0;
    Int128 right = 0;
    if (!__builtin_mul_overflow(numerator, other.denominator, &left) &&
        !__builtin_mul_overflow(other.numerator, denominator, &right))
      return left <=> right;
    // Euclid's algorithm on both at once needs no larger numbers.
    const auto [whole, rest] = split();
    const auto [other_whole, other_rest] = other.split();
    if (whole != other_whole) return whole <=> other_whole;
    if (rest == 0 || other_rest == 0) return rest <=> other_rest;
    return Fraction{other.denominator, other_rest} <=> Fraction{denominator, rest};
  }
  bool operator==(const Fraction& other) const { return std::is_eq(*this <=> other); }
};

struct FractionResult {
  Fraction value;  // Means nothing after a fault.
  checked::Fault fault = checked::Fault::none;
};

inline constexpr FractionResult fraction_overflow{.fault = checked::Fault::overflow};

inline FractionResult product(Fraction left, Fraction right) {
  Fraction result;
  if (__builtin_mul_overflow(left.numerator, right.numerator, &result.numerator) ||
      __builtin_mul_overflow(left.denominator, right.denominator, &result.denominator))
    return fraction_overflow;
  return {result};
}

inline FractionResult quotient(Fraction left, Fraction right) {
  if (right.numerator == 0) return {.fault = checked::Fault::division_by_zero};
  const int sign = right.numerator < 0 ? -1 : 1;
  const FractionResult inverse = product({right.denominator, right.numerator}, {sign, sign});
  return inverse.fault == checked::Fault::none ? product(left, inverse.value) : inverse;
}

// left + sign * right, over their least common denominator.
inline FractionResult sum(Fraction left, Fraction right, int sign) {
  Int128 common = left.denominator;
  for (Int128 rest = right.denominator; rest != 0;) common = std::exchange(rest, common % rest);
  const Int128 scale = right.denominator / common;
  FractionResult result = product(left, {scale, scale});
  Int128 added = 0;
  if (__builtin_mul_overflow(right.numerator, sign * (left.denominator / common), &added) ||
      __builtin_add_overflow(result.value.numerator, added, &result.value.numerator))
    return fraction_overflow;
  return result;
}

}  // namespace gamesweep::expressions
