#include "jobs/claims/condition.hpp"

#include <algorithm>

#include "solver/core/arithmetic.hpp"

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
    if (operation == Operation::isqrt) return exact(checked::square_root(std::get<Integer>(operand)));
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
    switch (operation) {
      case Operation::add:
        return exact(checked::add(left, right));
      case Operation::subtract:
        return exact(checked::subtract(left, right));
      case Operation::multiply:
        return exact(checked::multiply(left, right));
      case Operation::min:
        return std::min(left, right);
      case Operation::max:
        return std::max(left, right);
      case Operation::bit_xor:
        return left ^ right;
      case Operation::gcd:
        return exact(checked::gcd(left, right));
      case Operation::power:
        return exact(checked::power(left, right));
      case Operation::divide:
        return exact(checked::divide(left, right));
      default:
        return exact(checked::remainder(left, right));
    }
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
        return right == 0 ? exact({.fault = checked::Fault::division_by_zero}) : left / right;
    }
  }

  Value exact(checked::Result result) {
    if (result.fault == checked::Fault::none) return result.value;
    fault_ = name(result.fault);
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

Evaluated evaluate(const Term& term, const Row& row, bool finished) {
  Evaluation evaluation(row, finished);
  return {evaluation.value_of(term), evaluation.fault()};
}

Truth Condition::test(const Row& row, bool finished) const {
  const auto [value, fault] = evaluate(root_, row, finished);
  if (!is_known(value)) return {std::nullopt, fault};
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
