#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "solver/expressions/operations.hpp"

// Compiled expressions. One run of a program evaluates it for a whole block of moves, so that interpreting
// an instruction is paid for once a block. An arithmetic progression, such as `x - k` for k = 1, 2, 3...,
// is never written out at all: sums and multiples of progressions are progressions.
namespace gamesweep::custom {

using Number = std::int64_t;

inline constexpr std::size_t block_size = 512;

// The few least numbers stand for faults. Like a NaN, a fault spreads to all that depends on it, so
// `k > 0 and n % k == 0` is simply false at k = 0.
inline constexpr Number least_number = std::numeric_limits<Number>::min() + 8;
constexpr bool is_fault(Number number) { return number < least_number; }
constexpr checked::Fault fault_in(Number number) {
  return static_cast<checked::Fault>(number - std::numeric_limits<Number>::min());
}

// One number for each move of a block: a list, or else an arithmetic progression.
struct Series {
  Number first = 0;
  Number step = 0;
  const Number* list = nullptr;

  [[nodiscard]] bool is_constant() const { return list == nullptr && step == 0; }
  [[nodiscard]] Number operator[](std::size_t index) const {
    return list != nullptr ? list[index] : first + step * static_cast<Number>(index);
  }
};

using expressions::Operation;

struct Instruction {
  Operation opcode = Operation::constant;
  Number argument = 0;        // The constant, or the variable's place.
  bool on_fractions = false;  // Then each operand is a place among the evaluator's fractions.
};

// In postfix order. Truth values are 0 and 1.
using Program = std::vector<Instruction>;

class Evaluator {
 public:
  // `count` is from 1 to `block_size`, and `room` has that many places. A list that is returned lies in
  // `room`, or is a variable's own.
  Series run(const Program& program, std::span<const Series> variables, std::size_t count, Number* room);

 private:
  std::vector<Series> stack_;
  std::vector<expressions::Fraction> fractions_;  // Those that this run has made.
  std::vector<std::vector<Number>> rooms_;        // One for each place of the stack.
};

}  // namespace gamesweep::custom
