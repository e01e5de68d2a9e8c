#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>

#include "solver/expressions/fraction.hpp"

// The operations of the expressions in `where`, in claims and in `custom`: what each takes, and what it
// gives. An evaluator adds only its order of work, and its way to say that a value is missing.
namespace gamesweep::expressions {

// The numbers are part of a custom rule's fingerprint, which results files hold: add at the end.
enum class Operation : std::uint8_t {
  constant,
  variable,
  abs,
  isqrt,
  choose,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  power,
  min,
  max,
  gcd,
  bit_xor,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  logical_and,
  logical_or,
  logical_not,
  known,
  shows_unknown,
  fraction,  // Of two whole numbers, the second positive. Nothing else turns those into reals.
};

enum class Takes : std::uint8_t {
  nothing,
  whole_numbers,
  numbers,  // If one of them is real, so is the result of arithmetic.
  alike,    // Numbers, or else two of one type.
  truths,   // The whole numbers 0 and 1.
  choice,   // A truth, and two results of one type.
  column,
};

struct Signature {
  Operation operation;
  std::string_view function;  // Empty if it is written as a sign.
  std::size_t arity;
  Takes takes;
  bool folds = false;  // It takes more operands too, from the left.
};

inline constexpr std::array<Signature, 27> signatures{{
    {Operation::constant, "", 0, Takes::nothing},
    {Operation::variable, "", 0, Takes::nothing},
    {Operation::abs, "abs", 1, Takes::numbers},
    {Operation::isqrt, "isqrt", 1, Takes::whole_numbers},
    {Operation::choose, "if", 3, Takes::choice},
    {Operation::add, "", 2, Takes::numbers},
    {Operation::subtract, "", 2, Takes::numbers},
    {Operation::multiply, "", 2, Takes::numbers},
    {Operation::divide, "", 2, Takes::numbers},
    {Operation::remainder, "", 2, Takes::whole_numbers},
    {Operation::power, "", 2, Takes::whole_numbers},
    {Operation::min, "min", 2, Takes::numbers, true},
    {Operation::max, "max", 2, Takes::numbers, true},
    {Operation::gcd, "gcd", 2, Takes::whole_numbers, true},
    {Operation::bit_xor, "xor", 2, Takes::whole_numbers, true},
    {Operation::equal, "", 2, Takes::alike},
    {Operation::not_equal, "", 2, Takes::alike},
    {Operation::less, "", 2, Takes::numbers},
    {Operation::less_equal, "", 2, Takes::numbers},
    {Operation::greater, "", 2, Takes::numbers},
    {Operation::greater_equal, "", 2, Takes::numbers},
    {Operation::logical_and, "", 2, Takes::truths, true},
    {Operation::logical_or, "", 2, Takes::truths, true},
    {Operation::logical_not, "", 1, Takes::truths},
    {Operation::known, "known", 1, Takes::column},
    {Operation::shows_unknown, "", 1, Takes::column},
    {Operation::fraction, "", 2, Takes::whole_numbers},
}};

constexpr const Signature& signature(Operation operation) {
  return signatures[static_cast<std::size_t>(operation)];
}
static_assert(std::ranges::all_of(signatures,
                                  [](const Signature& each) { return &signature(each.operation) == &each; }));

// The operand that settles `and` or `or`, even if another is unknown or a fault.
constexpr std::int64_t settling_truth(Operation operation) {
  return operation == Operation::logical_or ? 1 : 0;
}

// Calls `with` with the comparison, as a function of two operands.
template <typename With>
auto with_comparison(Operation operation, With with) {
  switch (operation) {
    case Operation::equal:
      return with(std::equal_to());
    case Operation::not_equal:
      return with(std::not_equal_to());
    case Operation::less:
      return with(std::less());
    case Operation::less_equal:
      return with(std::less_equal());
    case Operation::greater:
      return with(std::greater());
    default:
      assert(operation == Operation::greater_equal);
      return with(std::greater_equal());
  }
}

// Calls `with` with the operation, as a function from two whole numbers to a `checked::Result` or a `bool`.
// So a loop within `with` is compiled once for each operation. One with a single operand ignores the second.
template <typename With>
auto with_whole_numbers(Operation operation, With with) {
  using checked::Result;
  using Whole = std::int64_t;
  switch (operation) {
    case Operation::abs:
      return with([](Whole a, Whole) {
        return a == std::numeric_limits<Whole>::min() ? Result{0, checked::Fault::overflow}
                                                      : Result{std::abs(a)};
      });
    case Operation::isqrt:
      return with([](Whole a, Whole) { return checked::square_root(a); });
    case Operation::add:
      return with([](Whole a, Whole b) { return checked::add(a, b); });
    case Operation::subtract:
      return with([](Whole a, Whole b) { return checked::subtract(a, b); });
    case Operation::multiply:
      return with([](Whole a, Whole b) { return checked::multiply(a, b); });
    case Operation::divide:
      return with([](Whole a, Whole b) { return checked::divide(a, b); });
    case Operation::remainder:
      return with([](Whole a, Whole b) { return checked::remainder(a, b); });
    case Operation::power:
      return with([](Whole a, Whole b) { return checked::power(a, b); });
    case Operation::min:
      return with([](Whole a, Whole b) { return Result{std::min(a, b)}; });
    case Operation::max:
      return with([](Whole a, Whole b) { return Result{std::max(a, b)}; });
    case Operation::gcd:
      return with([](Whole a, Whole b) { return checked::gcd(a, b); });
    case Operation::bit_xor:
      return with([](Whole a, Whole b) { return Result{a ^ b}; });
    case Operation::logical_not:
      return with([](Whole a, Whole) { return a == 0; });
    default:
      return with_comparison(operation, with);
  }
}

// The same for reals: a function from two fractions to a `FractionResult` or a `bool`.
template <typename With>
auto with_fractions(Operation operation, With with) {
  switch (operation) {
    case Operation::abs:
      return with([](Fraction a, Fraction) { return product(a, {a.numerator < 0 ? -1 : 1}); });
    case Operation::add:
      return with([](Fraction a, Fraction b) { return sum(a, b, 1); });
    case Operation::subtract:
      return with([](Fraction a, Fraction b) { return sum(a, b, -1); });
    case Operation::multiply:
      return with([](Fraction a, Fraction b) { return product(a, b); });
    case Operation::divide:
      return with([](Fraction a, Fraction b) { return quotient(a, b); });
    case Operation::min:
      return with([](Fraction a, Fraction b) { return FractionResult{std::min(a, b)}; });
    case Operation::max:
      return with([](Fraction a, Fraction b) { return FractionResult{std::max(a, b)}; });
    default:
      return with_comparison(operation, with);
  }
}

}  // namespace gamesweep::expressions
