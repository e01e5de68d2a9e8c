#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <string_view>

// The integer arithmetic of the expressions that users write: exact, or else it says why not.
namespace gamesweep::checked {

enum class Fault : std::uint8_t { none, overflow, division_by_zero, negative_exponent, negative_root };

constexpr std::string_view name(Fault fault) {
  constexpr std::array<std::string_view, 5> names{"", "a number past 64 bits", "a division by zero",
                                                  "a negative exponent", "the root of a negative number"};
  return names[static_cast<std::size_t>(fault)];
}

struct Result {
  std::int64_t value = 0;  // Means nothing after a fault.
  Fault fault = Fault::none;
};

inline Result add(std::int64_t left, std::int64_t right) {
  std::int64_t sum = 0;
  return __builtin_add_overflow(left, right, &sum) ? Result{0, Fault::overflow} : Result{sum};
}

inline Result subtract(std::int64_t left, std::int64_t right) {
  std::int64_t difference = 0;
  return __builtin_sub_overflow(left, right, &difference) ? Result{0, Fault::overflow} : Result{difference};
}

inline Result multiply(std::int64_t left, std::int64_t right) {
  std::int64_t product = 0;
  return __builtin_mul_overflow(left, right, &product) ? Result{0, Fault::overflow} : Result{product};
}

// The quotient is rounded down, so that a remainder has the sign of its divisor: -1 % 3 is 2.
inline Result divide(std::int64_t left, std::int64_t right) {
  if (right == 0) return {0, Fault::division_by_zero};
  if (right == -1) return subtract(0, left);
  return {left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0)};
}

inline Result remainder(std::int64_t left, std::int64_t right) {
  if (right == 0) return {0, Fault::division_by_zero};
  const std::int64_t rest = right == -1 ? 0 : left % right;
  return {rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest};
}

inline Result power(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0) return {0, Fault::negative_exponent};
  std::int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) return {0, Fault::overflow};
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return {0, Fault::overflow};
  }
  return {result};
}

inline Result gcd(std::int64_t left, std::int64_t right) {
  const auto magnitude = [](std::int64_t number) {
    return number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
  };
  const std::uint64_t divisor = std::gcd(magnitude(left), magnitude(right));
  if (divisor > std::numeric_limits<std::int64_t>::max()) return {0, Fault::overflow};
  return {static_cast<std::int64_t>(divisor)};
}

// Rounded down.
inline Result square_root(std::int64_t number) {
  if (number < 0) return {0, Fault::negative_root};
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(number))) + 1;
  while (root * root > static_cast<std::uint64_t>(number)) --root;
  return {static_cast<std::int64_t>(root)};
}

}  // namespace gamesweep::checked
