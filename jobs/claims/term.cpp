#include "jobs/claims/term.hpp"

#include <algorithm>
#include <charconv>

#include "jobs/input/quantities.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

using expressions::Signature;
using expressions::Takes;

bool is_number(const Term& term) { return term.type == TermType::integer || term.type == TermType::real; }

std::string describe(const Term& term) {
  const std::string kind = is_number(term)                ? "a number"
                           : term.type == TermType::truth ? "a condition"
                                                          : "text";
  return term.operands.empty() ? cited(term.spelling) + ", which is " + kind : kind;
}

const Signature& function_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Signature& each : expressions::signatures) {
    if (each.function.empty()) continue;
    if (each.function == lower_case(name)) return each;
    names.emplace_back(each.function);
  }
  throw ConfigError(unknown_name("function", name, names));
}

Term compound(Operation operation, TermType type, std::vector<Term> operands) {
  return {.operation = operation, .type = type, .operands = std::move(operands)};
}

}  // namespace

UnknownColumn::UnknownColumn(const std::string& word, const std::vector<std::string>& columns)
    : ConfigError(unknown_name("column", word, columns)), word_(word) {}

TermBuilder::TermBuilder(const std::vector<Column>& columns) : columns_(columns) {
  for (const Column& column : columns) names_.push_back(column.name);
}

Term TermBuilder::word(std::string_view spelling) const {
  const auto column = find_name(spelling, names_);
  if (!column) return {.type = TermType::word, .spelling = std::string(spelling)};
  const ColumnType stored = columns_[*column].type;
  const TermType type = stored == ColumnType::integer ? TermType::integer
                        : stored == ColumnType::real  ? TermType::real
                                                      : TermType::text;
  return {
      .operation = Operation::variable, .type = type, .spelling = std::string(spelling), .column = *column};
}

Term TermBuilder::number(std::string_view spelling) {
  Term term{.spelling = std::string(spelling)};
  double real = 0;
  const auto read = std::from_chars(spelling.data(), spelling.data() + spelling.size(), real);
  if (const auto integer = parse_integer(spelling)) {
    term.constant = *integer;
  } else if (read.ptr != spelling.data() + spelling.size()) {
    term.type = TermType::word;  // Such as `3x5`.
  } else if (read.ec != std::errc{} || real >= 0x1p63) {
    throw ConfigError(cited(spelling) + " does not fit in 64 bits");
  } else {
    term.type = TermType::real;
    term.constant = real;
  }
  return term;
}

Term TermBuilder::text(std::string_view spelling) {
  return {.type = TermType::text, .spelling = std::string(spelling), .constant = std::string(spelling)};
}

Term TermBuilder::resolved(Term term) const {
  if (term.type != TermType::word) return term;
  const auto truth = find_name(term.spelling, {"false", "true"});
  if (!truth) throw UnknownColumn(term.spelling, names_);
  term.type = TermType::truth;
  term.constant = static_cast<std::int64_t>(*truth);
  return term;
}

Term TermBuilder::truth(Term term) const {
  term = resolved(std::move(term));
  if (term.type != TermType::truth) {
    throw ConfigError("expected a condition such as `rows < 5`, not " + describe(term));
  }
  return term;
}

Term TermBuilder::whole_number(Term term) const {
  term = resolved(std::move(term));
  if (term.type == TermType::integer) return term;
  throw ConfigError("expected a whole number, not " + (is_number(term) ? "a fraction" : describe(term)));
}

Term TermBuilder::arithmetic(Operation operation, std::string_view spelling,
                             std::vector<Term> operands) const {
  TermType type = TermType::integer;
  for (Term& operand : operands) {
    operand = resolved(std::move(operand));
    if (!is_number(operand)) throw ConfigError(cited(spelling) + " takes numbers, not " + describe(operand));
    if (operand.type == TermType::real) type = TermType::real;
  }
  if (type == TermType::real && signature(operation).takes == Takes::whole_numbers)
    throw ConfigError(cited(spelling) + " takes whole numbers only");
  return compound(operation, type, std::move(operands));
}

Term TermBuilder::logic(Operation operation, std::vector<Term> operands) const {
  for (Term& operand : operands) operand = truth(std::move(operand));
  return compound(operation, TermType::truth, std::move(operands));
}

// Beside a column of text, a word or a number is text too, and beside a category it must be a label.
Term TermBuilder::as_text_like(Term term, const Term& other) const {
  if (other.operation != Operation::variable || other.type != TermType::text) return term;
  if (term.operation == Operation::choose) {
    for (const std::size_t branch : {1U, 2U})
      term.operands[branch] = as_text_like(std::move(term.operands[branch]), other);
    return choice(std::move(term.operands));
  }
  if (!term.operands.empty()) return term;
  const Column& column = columns_[other.column];
  if (column.type == ColumnType::category) {
    const auto label = find_name(term.spelling, column.labels);
    if (label) return text(column.labels[*label]);
    if (term.operation == Operation::variable) return term;
    throw ConfigError(unknown_name(column.name, term.spelling, column.labels));
  }
  const bool misspelt = term.type == TermType::word && closest_name(term.spelling, names_);
  return term.operation == Operation::variable || misspelt ? term : text(term.spelling);
}

Term TermBuilder::comparison(Operation operation, Term left, Term right) const {
  if (left.operation != Operation::variable) left = as_text_like(std::move(left), right);
  left = resolved(std::move(left));
  right = resolved(as_text_like(std::move(right), left));
  const bool tests_equality = signature(operation).takes == Takes::alike;
  if (!is_number(left) || !is_number(right)) {
    if (left.type != right.type)
      throw ConfigError("cannot compare " + describe(left) + ", with " + describe(right));
    if (!tests_equality) throw ConfigError("only `==` and `!=` apply to " + describe(left));
  }
  if (right.operation == Operation::variable && left.operation == Operation::constant && tests_equality)
    std::swap(left, right);
  // Any other comparison with an unknown entry is undecided; this one asks whether it is unknown.
  if (left.operation == Operation::variable && columns_[left.column].type == ColumnType::category &&
      right.constant == Value("unknown")) {
    Term test = compound(Operation::shows_unknown, TermType::truth, operands_of(std::move(left)));
    return operation == Operation::equal ? test : logic(Operation::logical_not, operands_of(std::move(test)));
  }
  return compound(operation, TermType::truth, operands_of(std::move(left), std::move(right)));
}

// The branches of `if` may be words, until a comparison says what they stand for.
Term TermBuilder::choice(std::vector<Term> arguments) const {
  arguments[0] = truth(std::move(arguments[0]));
  const auto is_open = [](const Term& term) {
    return term.type == TermType::word && !find_name(term.spelling, {"false", "true"});
  };
  if (const auto open = std::find_if(arguments.begin() + 1, arguments.end(), is_open);
      open != arguments.end()) {
    std::string spelling = open->spelling;
    return {.operation = Operation::choose,
            .type = TermType::word,
            .spelling = std::move(spelling),
            .operands = std::move(arguments)};
  }
  for (Term& argument : arguments) argument = resolved(std::move(argument));
  const TermType type = arguments[1].type;
  if (type != arguments[2].type) throw ConfigError("the two results of `if` must be of one kind");
  return compound(Operation::choose, type, std::move(arguments));
}

Term TermBuilder::call(std::string_view function, std::vector<Term> arguments) const {
  const Signature& found = function_named(function);
  if (arguments.size() < found.arity || (arguments.size() > found.arity && !found.folds)) {
    throw ConfigError(cited(found.function) + " takes " + std::to_string(found.arity) +
                      (found.folds ? " or more" : "") + (found.arity == 1 ? " argument" : " arguments"));
  }
  if (found.takes == Takes::choice) return choice(std::move(arguments));
  if (found.takes != Takes::column) return arithmetic(found.operation, found.function, std::move(arguments));
  if (resolved(arguments[0]).operation != Operation::variable)
    throw ConfigError("`known` takes the name of a column");
  return compound(Operation::known, TermType::truth, std::move(arguments));
}

}  // namespace gamesweep::jobs
