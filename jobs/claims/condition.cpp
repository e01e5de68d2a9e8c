#include "jobs/claims/condition.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "jobs/input/quantities.hpp"

namespace gamesweep::jobs {
namespace {

using Integer = std::int64_t;

void collect_columns(const Term& term, std::vector<std::size_t>& columns) {
  if (term.operation == Operation::column) columns.push_back(term.column);
  for (const Term& operand : term.operands) collect_columns(operand, columns);
}

bool is_known(const Value& value) { return !std::holds_alternative<std::monostate>(value); }
Value truth_value(bool truth) { return Integer{truth ? 1 : 0}; }

// A long double holds every 64-bit integer exactly.
long double as_real(const Value& value) {
  const auto* const integer = std::get_if<Integer>(&value);
  return integer != nullptr ? static_cast<long double>(*integer) : std::get<double>(value);
}

std::uint64_t magnitude_of(Integer number) {
  return number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
}

Integer floor_sqrt(Integer number) {
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(number))) + 1;
  while (root * root > static_cast<std::uint64_t>(number)) --root;
  return static_cast<Integer>(root);
}

template <typename T>
bool compare(Operation operation, const T& left, const T& right) {
  switch (operation) {
    case Operation::equal:
      return left == right;
    case Operation::not_equal:
      return left != right;
    case Operation::less:
      return left < right;
    case Operation::less_equal:
      return left <= right;
    case Operation::greater:
      return left > right;
    default:
      return left >= right;
  }
}

// Three-valued: an unknown operand makes the result unknown, unless the other operands settle it.
class Evaluation {
 public:
  Evaluation(const Row& row, bool finished) : row_(row), finished_(finished) {}

  [[nodiscard]] std::string_view fault() const { return fault_; }

  Value value_of(const Term& term) {
    using enum Operation;
    switch (term.operation) {
      case constant:
        return term.constant;
      case column:
        return row_[term.column];
      case logical_and:
        return first_deciding(term, truth_value(false));
      case logical_or:
        return first_deciding(term, truth_value(true));
      case shows_unknown:
        return truth_value(!is_known(value_of(term.operands[0])));
      case known: {
        const bool present = is_known(value_of(term.operands[0]));
        return present || finished_ ? truth_value(present) : Value();
      }
      default:
        return of_known_operands(term);
    }
  }

 private:
  Value first_deciding(const Term& term, const Value& deciding) {
    Value result = truth_value(deciding == truth_value(false));
    for (const Term& operand : term.operands) {
      const Value value = value_of(operand);
      if (value == deciding) return deciding;
      if (!is_known(value)) result = value;
    }
    return result;
  }

  Value of_known_operands(const Term& term) {
    Value result = value_of(term.operands[0]);
    if (!is_known(result)) return result;
    if (term.operation == Operation::choose)
      return value_of(term.operands[result == truth_value(true) ? 1 : 2]);
    if (term.operands.size() == 1) return unary(term.operation, result);
    for (std::size_t i = 1; i < term.operands.size() && is_known(result); ++i) {
      const Value right = value_of(term.operands[i]);
      result = is_known(right) ? binary(term, result, right) : right;
    }
    return result;
  }

  Value unary(Operation operation, const Value& operand) {
    if (operation == Operation::logical_not) return truth_value(operand == truth_value(false));
    if (operation == Operation::isqrt) {
      const Integer number = std::get<Integer>(operand);
      return number < 0 ? failure("the root of a negative number") : floor_sqrt(number);
    }
    if (operation == Operation::abs && as_real(operand) >= 0) return operand;
    if (const auto* const real = std::get_if<double>(&operand)) return -*real;
    return on_integers(Operation::subtract, 0, std::get<Integer>(operand));
  }

  Value binary(const Term& term, const Value& left, const Value& right) {
    if (term.type == TermType::integer)
      return on_integers(term.operation, std::get<Integer>(left), std::get<Integer>(right));
    if (term.type == TermType::real) {
      return on_reals(term.operation, static_cast<double>(as_real(left)),
                      static_cast<double>(as_real(right)));
    }
    return truth_value(left.index() == right.index()
                           ? compare(term.operation, left, right)
                           : compare(term.operation, as_real(left), as_real(right)));
  }

  Value on_integers(Operation operation, Integer left, Integer right) {
    Integer result = 0;
    switch (operation) {
      case Operation::add:
        return __builtin_add_overflow(left, right, &result) ? overflow() : result;
      case Operation::subtract:
        return __builtin_sub_overflow(left, right, &result) ? overflow() : result;
      case Operation::multiply:
        return __builtin_mul_overflow(left, right, &result) ? overflow() : result;
      case Operation::min:
        return std::min(left, right);
      case Operation::max:
        return std::max(left, right);
      case Operation::bit_xor:
        return left ^ right;
      case Operation::gcd: {
        const std::uint64_t divisor = std::gcd(magnitude_of(left), magnitude_of(right));
        return divisor > std::numeric_limits<Integer>::max() ? overflow() : static_cast<Integer>(divisor);
      }
      case Operation::power: {
        const auto power = exact_power(left, right);
        return power ? *power : right < 0 ? failure("a negative exponent") : overflow();
      }
      default:
        return floor_division(operation, left, right);
    }
  }

  // The quotient is rounded down, so that a remainder has the sign of its divisor: -1 % 3 is 2.
  Value floor_division(Operation operation, Integer left, Integer right) {
    const bool wants_quotient = operation == Operation::divide;
    if (right == 0) return failure("a division by zero");
    if (right == -1) return wants_quotient ? on_integers(Operation::subtract, 0, left) : Integer{0};
    const bool was_rounded_up = left % right != 0 && (left < 0) != (right < 0);
    if (wants_quotient) return left / right - (was_rounded_up ? 1 : 0);
    return left % right + (was_rounded_up ? right : 0);
  }

  Value on_reals(Operation operation, double left, double right) {
    switch (operation) {
      case Operation::add:
        return left + right;
      case Operation::subtract:
        return left - right;
      case Operation::multiply:
        return left * right;
      case Operation::min:
        return std::min(left, right);
      case Operation::max:
        return std::max(left, right);
      default:
        return right == 0 ? failure("a division by zero") : left / right;
    }
  }

  Value overflow() { return failure("a number past 64 bits"); }
  Value failure(std::string_view fault) {
    fault_ = fault;
    return {};
  }

  const Row& row_;
  bool finished_;
  std::string_view fault_;
};

}  // namespace

Condition::Condition(std::string_view text, const std::vector<Column>& columns)
    : root_(parse_condition(text, columns)) {
  collect_columns(root_, columns_);
  std::ranges::sort(columns_);
  columns_.erase(std::unique(columns_.begin(), columns_.end()), columns_.end());
}

Truth Condition::test(const Row& row, bool finished) const {
  Evaluation evaluation(row, finished);
  const Value value = evaluation.value_of(root_);
  if (!is_known(value)) return {std::nullopt, evaluation.fault()};
  return {value == truth_value(true), {}};
}

std::string describe_entries(const std::vector<Column>& columns, const Row& row,
                             const std::vector<std::size_t>& shown) {
  constexpr std::size_t longest = 200;
  std::string description;
  for (const std::size_t index : shown) {
    std::string text = to_text(row[index]);
    if (text.empty()) continue;
    if (text.size() > longest) text = text.substr(0, longest) + "...";
    if (text.find(' ') != std::string::npos) text.insert(0, 1, '"').push_back('"');
    description += (description.empty() ? "" : " ") + columns[index].name + "=" + text;
  }
  return description;
}

}  // namespace gamesweep::jobs
