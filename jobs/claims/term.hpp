#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/error.hpp"
#include "jobs/table/table.hpp"
#include "solver/expressions/operations.hpp"

// The tree of an expression, and the rules by which its parts fit together.
namespace gamesweep::jobs {

using expressions::Operation;

enum class TermType : std::uint8_t {
  integer,
  real,  // An exact fraction. The operands of an operation are all real, or none is.
  text,
  truth,  // Its values are the integers 0 and 1.
  word,   // Not a column: a label such as `second` if it is compared with text, and otherwise a mistake.
};

struct Term {
  Operation operation = Operation::constant;
  TermType type = TermType::integer;
  std::string spelling;  // The token, or the operator.
  Value constant;
  std::size_t column = 0;
  bool is_exact_real = false;  // Of the column.
  std::vector<Term> operands;
};

bool reads_a_column(const Term& term);

// A word that names no column, and stands for nothing else.
class UnknownColumn : public ConfigError {
 public:
  UnknownColumn(const std::string& word, const std::vector<std::string>& columns);
  [[nodiscard]] const std::string& word() const { return word_; }

 private:
  std::string word_;
};

// Makes terms whose operands have the right types, or throws ConfigError.
class TermBuilder {
 public:
  explicit TermBuilder(const std::vector<Column>& columns);

  [[nodiscard]] const std::vector<std::string>& column_names() const { return names_; }

  [[nodiscard]] Term word(std::string_view spelling) const;
  [[nodiscard]] static Term number(std::string_view spelling);
  [[nodiscard]] static Term text(std::string_view spelling);
  [[nodiscard]] Term truth(Term term) const;
  [[nodiscard]] Term whole_number(Term term) const;

  [[nodiscard]] Term arithmetic(Operation operation, std::string_view spelling,
                                std::vector<Term> operands) const;
  [[nodiscard]] Term logic(Operation operation, std::vector<Term> operands) const;
  [[nodiscard]] Term comparison(Operation operation, Term left, Term right) const;
  [[nodiscard]] Term call(std::string_view function, std::vector<Term> arguments) const;

 private:
  [[nodiscard]] Term resolved(Term term) const;
  [[nodiscard]] Term as_text_like(Term term, const Term& other) const;
  [[nodiscard]] Term choice(std::vector<Term> arguments) const;

  const std::vector<Column>& columns_;
  std::vector<std::string> names_;
};

// A list of operands, without the copies that an initializer list would make.
template <typename... Terms>
std::vector<Term> operands_of(Terms... terms) {
  std::vector<Term> operands;
  (operands.push_back(std::move(terms)), ...);
  return operands;
}

// The value of a number such as `0.25` or `1e-3`; nothing if it has too many digits.
std::optional<expressions::Fraction> parse_decimal(std::string_view text);
// The same for one without an exponent that is a whole number of 2^-62, as a temperature is. That may have 62
// decimals.
std::optional<expressions::Fraction> parse_dyadic(std::string_view text);

// An item of a list: `a`, or the range `a..b`.
struct Span {
  Term first;
  std::optional<Term> last;
};

// Throws ConfigError, also if the expression is not true or false.
Term parse_condition(std::string_view text, const std::vector<Column>& columns);
// The same for an expression whose value is a whole number.
Term parse_whole_number(std::string_view text, const std::vector<Column>& columns);
// The same for a whole number or a range of them.
Span parse_span(std::string_view text, const std::vector<Column>& columns);

}  // namespace gamesweep::jobs
