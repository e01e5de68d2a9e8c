#include "jobs/claims/condition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <variant>

#include "jobs/table/game_values.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

using Integer = std::int64_t;

void collect_columns(const Term& term, std::vector<std::size_t>& columns) {
  if (term.operation == Operation::variable) columns.push_back(term.column);
  for (const Term& operand : term.operands) collect_columns(operand, columns);
}

using expressions::Fraction;

// As a `Value`, with exact reals.
using Interim = std::variant<std::monostate, Integer, Fraction, std::string_view>;

bool is_known(const Interim& value) { return !std::holds_alternative<std::monostate>(value); }
Interim truth_value(bool truth) { return Integer{truth ? 1 : 0}; }

// Three-valued: an unknown operand makes the result unknown, unless the other operands settle it.
class Evaluation {
 public:
  Evaluation(const Row& row, bool finished) : row_(row), finished_(finished) {}

  [[nodiscard]] std::string_view fault() const { return fault_; }

  Interim value_of(const Term& term) {
    using enum Operation;
    switch (term.operation) {
      case constant:
        return read(term.constant);
      case variable:
        return term.is_exact_real ? read_exactly(row_[term.column]) : read(row_[term.column]);
      case logical_and:
      case logical_or:
        return first_deciding(term, settling_truth(term.operation));
      case shows_unknown:
        return truth_value(!is_known(value_of(term.operands[0])));
      case known: {
        const bool present = is_known(value_of(term.operands[0]));
        return present || finished_ ? truth_value(present) : Interim();
      }
      default:
        return of_known_operands(term);
    }
  }

 private:
  Interim read_exactly(const Value& value) {
    if (const auto* const digits = std::get_if<std::string>(&value)) return parse_dyadic(*digits).value();
    const auto* const real = std::get_if<double>(&value);
    if (real == nullptr) return {};
    for (unsigned halvings = 0; halvings < 64 && std::abs(*real) < 0x1p63; ++halvings) {
      const double numerator = std::ldexp(*real, static_cast<int>(halvings));
      if (numerator == std::trunc(numerator))
        return Fraction{static_cast<Integer>(numerator), Int128{1} << halvings};
    }
    return as_value(expressions::fraction_overflow);
  }

  // Any other real entry is the decimal that `export` prints.
  Interim read(const Value& value) {
    if (const auto* const integer = std::get_if<Integer>(&value)) return *integer;
    if (const auto* const text = std::get_if<std::string>(&value)) return std::string_view(*text);
    if (!std::holds_alternative<double>(value)) return {};
    const std::optional<Fraction> exact = parse_decimal(fmt::to_string(std::get<double>(value)));
    return exact ? Interim(*exact) : as_value(expressions::fraction_overflow);
  }

  Interim first_deciding(const Term& term, const Interim& deciding) {
    Interim result = truth_value(deciding == truth_value(false));
    for (const Term& operand : term.operands) {
      const Interim value = value_of(operand);
      if (value == deciding) return deciding;
      if (!is_known(value)) result = value;
    }
    return result;
  }

  Interim of_known_operands(const Term& term) {
    Interim result = value_of(term.operands[0]);
    if (!is_known(result)) return result;
    if (term.operation == Operation::choose)
      return value_of(term.operands[result == truth_value(true) ? 1 : 2]);
    if (term.operands.size() == 1) return computed(term.operation, result, result);
    for (std::size_t i = 1; i < term.operands.size() && is_known(result); ++i) {
      const Interim right = value_of(term.operands[i]);
      result = is_known(right) ? computed(term.operation, result, right) : right;
    }
    return result;
  }

  Interim computed(Operation operation, const Interim& left, const Interim& right) {
    const auto on = [this](const auto& one, const auto& other) {
      return [&, this](auto function) { return this->as_value(function(one, other)); };
    };
    if (const auto* const text = std::get_if<std::string_view>(&left))
      return with_comparison(operation, on(*text, std::get<std::string_view>(right)));
    if (const auto* const real = std::get_if<Fraction>(&left))
      return with_fractions(operation, on(*real, std::get<Fraction>(right)));
    if (operation == Operation::fraction) return Fraction{std::get<Integer>(left), std::get<Integer>(right)};
    return with_whole_numbers(operation, on(std::get<Integer>(left), std::get<Integer>(right)));
  }

  static Interim as_value(bool truth) { return truth_value(truth); }

  template <typename Result>
  Interim as_value(Result result) {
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
  assert(term.type != TermType::real);
  Evaluation evaluation(row, finished);
  const Interim value = evaluation.value_of(term);
  if (const auto* const integer = std::get_if<Integer>(&value)) return {*integer};
  if (const auto* const text = std::get_if<std::string_view>(&value)) return {std::string(*text)};
  return {{}, evaluation.fault()};
}

Truth Condition::test(const Row& row, bool finished) const {
  const auto [value, fault] = evaluate(root_, row, finished);
  const auto* const truth = std::get_if<Integer>(&value);
  return {truth == nullptr ? std::nullopt : std::optional(*truth != 0), fault};
}

std::string describe_entries(const std::vector<Column>& columns, const Row& row,
                             const std::vector<std::size_t>& shown) {
  constexpr std::size_t longest = 200;
  std::string description;
  for (const std::size_t index : shown) {
    std::string text = shortened(entry_text(columns[index], row[index]), longest);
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
