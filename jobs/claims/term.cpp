#include "jobs/claims/term.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "jobs/input/error.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

struct Function {
  std::string_view name;
  Operation operation;
  std::size_t arguments;
  bool takes_more;
};

constexpr std::array<Function, 8> functions{{{"abs", Operation::abs, 1, false},
                                             {"min", Operation::min, 2, true},
                                             {"max", Operation::max, 2, true},
                                             {"gcd", Operation::gcd, 2, true},
                                             {"xor", Operation::bit_xor, 2, true},
                                             {"isqrt", Operation::isqrt, 1, false},
                                             {"if", Operation::choose, 3, false},
                                             {"known", Operation::known, 1, false}}};

bool is_number(const Term& term) { return term.type == TermType::integer || term.type == TermType::real; }

std::string describe(const Term& term) {
  const std::string kind = is_number(term)                ? "a number"
                           : term.type == TermType::truth ? "a condition"
                                                          : "text";
  return term.operands.empty() ? cited(term.spelling) + ", which is " + kind : kind;
}

bool takes_reals(Operation operation) {
  using enum Operation;
  return operation != remainder && operation != power && operation != gcd && operation != bit_xor &&
         operation != isqrt;
}

Term compound(Operation operation, TermType type, std::vector<Term> operands) {
  return {.operation = operation, .type = type, .operands = std::move(operands)};
}

}  // namespace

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
  return {.operation = Operation::column, .type = type, .spelling = std::string(spelling), .column = *column};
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
  if (!truth) throw ConfigError(unknown_name("column", term.spelling, names_));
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
  if (type == TermType::real && !takes_reals(operation))
    throw ConfigError(cited(spelling) + " takes whole numbers only");
  return compound(operation, type, std::move(operands));
}

Term TermBuilder::logic(Operation operation, std::vector<Term> operands) const {
  for (Term& operand : operands) operand = truth(std::move(operand));
  return compound(operation, TermType::truth, std::move(operands));
}

// Beside a column of text, a word or a number is text too, and beside a category it must be a label.
Term TermBuilder::as_text_like(Term term, const Term& other) const {
  if (other.operation != Operation::column || other.type != TermType::text) return term;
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
    if (term.operation == Operation::column) return term;
    throw ConfigError(unknown_name(column.name, term.spelling, column.labels));
  }
  const bool misspelt = term.type == TermType::word && closest_name(term.spelling, names_);
  return term.operation == Operation::column || misspelt ? term : text(term.spelling);
}

Term TermBuilder::comparison(Operation operation, Term left, Term right) const {
  if (left.operation != Operation::column) left = as_text_like(std::move(left), right);
  left = resolved(std::move(left));
  right = resolved(as_text_like(std::move(right), left));
  const bool tests_equality = operation == Operation::equal || operation == Operation::not_equal;
  if (!is_number(left) || !is_number(right)) {
    if (left.type != right.type)
      throw ConfigError("cannot compare " + describe(left) + ", with " + describe(right));
    if (!tests_equality) throw ConfigError("only `==` and `!=` apply to " + describe(left));
  }
  if (right.operation == Operation::column && left.operation == Operation::constant && tests_equality)
    std::swap(left, right);
  // Any other comparison with an unknown entry is undecided; this one asks whether it is unknown.
  if (left.operation == Operation::column && columns_[left.column].type == ColumnType::category &&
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
  const auto* const found = std::ranges::find(functions, lower_case(function), &Function::name);
  if (found == functions.end()) {
    std::vector<std::string> names;
    names.reserve(functions.size());
    for (const Function& known : functions) names.emplace_back(known.name);
    throw ConfigError(unknown_name("function", function, names));
  }
  if (arguments.size() < found->arguments || (arguments.size() > found->arguments && !found->takes_more)) {
    throw ConfigError(cited(found->name) + " takes " + std::to_string(found->arguments) +
                      (found->takes_more ? " or more" : "") +
                      (found->arguments == 1 ? " argument" : " arguments"));
  }
  if (found->operation == Operation::choose) return choice(std::move(arguments));
  if (found->operation != Operation::known)
    return arithmetic(found->operation, found->name, std::move(arguments));
  if (resolved(arguments[0]).operation != Operation::column)
    throw ConfigError("`known` takes the name of a column");
  return compound(Operation::known, TermType::truth, std::move(arguments));
}

}  // namespace gamesweep::jobs
