#include "jobs/claims/condition.hpp"

#include <algorithm>

#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

using Integer = std::int64_t;

void collect_columns(const Term& term, std::vector<std::size_t>& columns) {
  if (term.operation == Operation::variable) columns.push_back(term.column);
  for (const Term& operand : term.operands) collect_columns(operand, columns);
}

bool is_known(const Value& value) { return !std::holds_alternative<std::monostate>(value); }
Value truth_value(bool truth) { return Integer{truth ? 1 : 0}; }

expressions::Exact as_exact(const Value& value) {
  const auto* const integer = std::get_if<Integer>(&value);
  return integer != nullptr ? static_cast<expressions::Exact>(*integer) : std::get<double>(value);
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
      case variable:
        return row_[term.column];
      case logical_and:
      case logical_or:
        return first_deciding(term, settling_truth(term.operation));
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
    if (term.operands.size() == 1) return computed(term.operation, result, result);
    for (std::size_t i = 1; i < term.operands.size() && is_known(result); ++i) {
      const Value right = value_of(term.operands[i]);
      result = is_known(right) ? computed(term.operation, result, right) : right;
    }
    return result;
  }

  Value computed(Operation operation, const Value& left, const Value& right) {
    const auto on = [this](const auto& one, const auto& other) {
      return [&, this](auto function) { return this->as_value(function(one, other)); };
    };
    if (std::holds_alternative<std::string>(left)) return with_comparison(operation, on(left, right));
    if (std::holds_alternative<Integer>(left) && std::holds_alternative<Integer>(right))
      return with_whole_numbers(operation, on(std::get<Integer>(left), std::get<Integer>(right)));
    return with_reals(operation, on(as_exact(left), as_exact(right)));
  }

  static Value as_value(bool truth) { return truth_value(truth); }

  template <typename Result>
  Value as_value(Result result) {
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
    std::string text = shortened(to_text(row[index]), longest);
    if (text.empty()) continue;
    if (text.find(' ') != std::string::npos) text.insert(0, 1, '"').push_back('"');
    description += (description.empty() ? "" : " ") + columns[index].name + "=" + text;
  }
  return description;
}

std::string describe_position(const std::vector<Column>& columns, const Row& row, const Condition& when,
                              const Condition& then) {
  std::vector<std::size_t> shown;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const bool read =
        std::ranges::count(when.columns(), index) + std::ranges::count(then.columns(), index) > 0;
    if (read || columns[index].role == ColumnRole::key) shown.push_back(index);
  }
  return describe_entries(columns, row, shown);
}

}  // namespace gamesweep::jobs
