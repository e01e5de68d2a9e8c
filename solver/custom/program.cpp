#include "solver/custom/program.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

namespace gamesweep::custom {
namespace {

constexpr Number fault_number(checked::Fault fault) {
  return std::numeric_limits<Number>::min() + static_cast<Number>(fault);
}

Number encoded(checked::Result result) {
  if (result.fault != checked::Fault::none) return fault_number(result.fault);
  return is_fault(result.value) ? fault_number(checked::Fault::overflow) : result.value;
}
Number encoded(bool truth) { return truth ? 1 : 0; }

using Fractions = std::vector<expressions::Fraction>;

bool kept(bool truth, Fractions& /*fractions*/) { return truth; }
checked::Result kept(const expressions::FractionResult& result, Fractions& fractions) {
  fractions.push_back(result.value);
  return {std::ssize(fractions) - 1, result.fault};
}

// A series as the loops read it, without a branch: a constant is a list whose index is masked to zero.
struct Operand {
  const Number* numbers = nullptr;
  std::size_t mask = 0;

  Number operator[](std::size_t index) const { return numbers[index & mask]; }
};

Operand operand_of(const Series& series, std::size_t count, Number* room) {
  if (series.is_constant()) return {&series.first, 0};
  if (series.list != nullptr) return {series.list, ~std::size_t{0}};
  const Series progression = series;
  for (std::size_t index = 0; index < count; ++index) room[index] = progression[index];
  return {room, ~std::size_t{0}};
}

// An instruction with one operand gets it twice.
void apply(const Instruction& instruction, const std::array<Operand, 3>& operands, std::size_t count,
           Number* results, Fractions& fractions) {
  const Operand left = operands[0];
  const Operand right = operands[1];
  const auto each = [=](auto function) {
    for (std::size_t index = 0; index < count; ++index) {
      const Number a = left[index];
      const Number b = right[index];
      results[index] = is_fault(std::min(a, b)) ? std::min(a, b) : encoded(function(a, b));
    }
  };
  // One operand may settle these although the other is a fault.
  const auto each_unless = [=](Number settling) {
    for (std::size_t index = 0; index < count; ++index) {
      const bool settled = left[index] == settling || right[index] == settling;
      results[index] = settled ? settling : std::min(left[index], right[index]);
    }
  };
  if (instruction.on_fractions) {
    return with_fractions(instruction.opcode, [&](auto function) {
      const auto at = [&](Number place) { return fractions[static_cast<std::size_t>(place)]; };
      each([&](Number a, Number b) { return kept(function(at(a), at(b)), fractions); });
    });
  }
  switch (instruction.opcode) {
    case Operation::fraction:
      return each([&](Number a, Number b) { return kept(expressions::FractionResult{{a, b}}, fractions); });
    case Operation::choose:
      for (std::size_t index = 0; index < count; ++index)
        results[index] = is_fault(left[index]) ? left[index] : operands[left[index] != 0 ? 1 : 2][index];
      return;
    case Operation::logical_and:
      return each_unless(settling_truth(Operation::logical_and));
    case Operation::logical_or:
      return each_unless(settling_truth(Operation::logical_or));
    default:
      return with_whole_numbers(instruction.opcode, each);
  }
}

// Nothing unless the result is a progression without a fault. Its terms lie between its ends, so only those
// can overflow.
std::optional<Series> as_progression(const Instruction& instruction, const Series& left, const Series& right,
                                     std::size_t count) {
  if (left.list != nullptr || right.list != nullptr || instruction.on_fractions ||
      is_fault(std::min(left.first, right.first))) {
    return std::nullopt;
  }
  checked::Result first;
  checked::Result step;
  if (instruction.opcode == Operation::add) {
    first = checked::add(left.first, right.first);
    step = checked::add(left.step, right.step);
  } else if (instruction.opcode == Operation::subtract) {
    first = checked::subtract(left.first, right.first);
    step = checked::subtract(left.step, right.step);
  } else if (instruction.opcode == Operation::multiply && (left.step == 0 || right.step == 0)) {
    first = checked::multiply(left.first, right.first);
    step = left.step == 0 ? checked::multiply(left.first, right.step)
                          : checked::multiply(left.step, right.first);
  } else {
    return std::nullopt;
  }
  const checked::Result span = checked::multiply(step.value, static_cast<Number>(count - 1));
  for (const checked::Result result : {first, step, span, checked::add(first.value, span.value)}) {
    if (is_fault(encoded(result))) return std::nullopt;
  }
  return Series{first.value, step.value};
}

}  // namespace

Series Evaluator::run(const Program& program, std::span<const Series> variables, std::size_t count,
                      Number* room) {
  assert(count >= 1 && count <= block_size);
  const auto room_at = [&](std::size_t place) { return place == 0 ? room : rooms_[place].data(); };
  fractions_.clear();
  std::size_t depth = 0;
  for (const Instruction& instruction : program) {
    const Operation opcode = instruction.opcode;
    if (opcode == Operation::constant || opcode == Operation::variable) {
      if (depth == stack_.size()) {
        stack_.emplace_back();
        rooms_.emplace_back(block_size);
      }
      stack_[depth++] = opcode == Operation::constant
                            ? Series{instruction.argument}
                            : variables[static_cast<std::size_t>(instruction.argument)];
      continue;
    }
    const std::size_t arity = signature(opcode).arity;
    assert(depth >= arity);
    const std::size_t base = depth - arity;
    const Series& last = stack_[depth - 1];
    depth = base + 1;
    if (const std::optional<Series> progression = as_progression(instruction, stack_[base], last, count)) {
      stack_[base] = *progression;
      continue;
    }
    std::array<Operand, 3> operands;
    bool constant = true;
    for (std::size_t index = 0; index < arity; ++index) {
      operands[index] = operand_of(stack_[base + index], count, room_at(base + index));
      constant = constant && stack_[base + index].is_constant();
    }
    if (arity == 1) operands[1] = operands[0];
    Number* const results = room_at(base);
    apply(instruction, operands, constant ? 1 : count, results, fractions_);
    stack_[base] = constant ? Series{results[0]} : Series{.list = results};
  }
  assert(depth == 1);
  return stack_[0];
}

}  // namespace gamesweep::custom
