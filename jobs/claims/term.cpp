#include "jobs/claims/term.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <ranges>
#include <span>

#include "jobs/claims/values.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/table/game_values.hpp"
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

bool is_real(const Term& term) { return term.type == TermType::real; }

// `2.0` is a whole number wherever one is needed, but whoever divides by it means no rounding.
bool has_point(const Term& term) {
  if (term.operands.empty()) return is_number(term) && term.spelling.find('.') != std::string::npos;
  return term.type == TermType::integer && std::ranges::any_of(term.operands, has_point);
}

// Makes a number fit to be an operand among reals.
Term as_fraction(Term term) {
  const auto whole = [](Int128 number) { return Term{.constant = static_cast<std::int64_t>(number)}; };
  if (!is_real(term))
    return compound(Operation::fraction, TermType::real, operands_of(std::move(term), whole(1)));
  if (term.operation == Operation::choose) {
    for (const std::size_t branch : {1U, 2U})
      term.operands[branch] = as_fraction(std::move(term.operands[branch]));
  }
  if (term.operation != Operation::constant) return term;
  constexpr Int128 largest = std::numeric_limits<std::int64_t>::max();
  auto exact = parse_decimal(term.spelling);
  if (!exact || exact->denominator > largest) exact = parse_dyadic(term.spelling);
  if (!exact) {
    throw ConfigError(
        cited(term.spelling) +
        " is too long: a number has at most 18 digits after its point, unless it is a multiple of 2^-62");
  }
  const auto fraction = [&](Int128 numerator, Int128 denominator) {
    return compound(Operation::fraction, TermType::real, operands_of(whole(numerator), whole(denominator)));
  };
  if (exact->numerator <= largest) return fraction(exact->numerator, exact->denominator);
  const auto [units, rest] = exact->split();  // A constant has 64 bits.
  return compound(Operation::add, TermType::real,
                  operands_of(fraction(units, 1), fraction(rest, exact->denominator)));
}

// Nobody who writes `temperature <= 1/2` means 0. What only whole numbers can do is left as it is.
Term unrounded(Term term) {
  if (term.operation == Operation::fraction) {
    term.operands[0] = unrounded(std::move(term.operands[0]));
    return is_real(term.operands[0]) ? std::move(term.operands[0]) : std::move(term);
  }
  const bool chooses = term.operation == Operation::choose;
  if (!chooses && (signature(term.operation).takes != Takes::numbers || term.spelling == "//")) return term;
  const bool rounds = term.spelling == "/" && !is_real(term);
  if (rounds && reads_a_column(term)) {
    throw ConfigError(
        "beside a fraction, `/` between whole numbers may be meant to round down or not: write `n // 2` or "
        "`n / 2.0`");
  }
  const std::span<Term> numbers = std::span(term.operands).subspan(chooses ? 1 : 0);
  for (Term& number : numbers) number = unrounded(std::move(number));
  if (is_real(term) || !(rounds || std::ranges::any_of(numbers, is_real))) return term;
  for (Term& number : numbers) number = as_fraction(std::move(number));
  term.type = TermType::real;
  return term;
}

// In much of Europe `1.500` is a whole number, and nobody compares one with a fraction written so.
void refuse_point_of_thousands(const Term& number, const Term& other) {
  const std::string& text = number.spelling;
  const std::size_t point = text.find('.');
  if (!is_real(number) || other.type != TermType::integer || point == 0 || point > 3 || text[0] == '0' ||
      text.size() != point + 4 || !std::ranges::all_of(text.substr(point + 1), is_digit))
    return;
  throw ConfigError("the point of " + cited(text) + " may set off thousands, or decimals: write " +
                    cited(text.substr(0, point) + text.substr(point + 1)) + " or " + cited(text + '0'));
}

}  // namespace

bool reads_a_column(const Term& term) {
  return term.operation == Operation::variable || std::ranges::any_of(term.operands, reads_a_column);
}

std::optional<expressions::Fraction> parse_decimal(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  const std::optional<std::int64_t> power = mark == text.size() ? 0 : parse_integer(text.substr(mark + 1));
  constexpr std::int64_t most_digits = 38;  // Of an `Int128`.
  if (!power || std::abs(*power) > most_digits || mark > most_digits) return std::nullopt;
  std::int64_t exponent = *power;
  expressions::Fraction number;
  for (std::size_t place = text.starts_with('-') ? 1 : 0; place < mark; ++place) {
    if (text[place] == '.') {
      exponent -= static_cast<std::int64_t>(mark - place - 1);
    } else if (is_digit(text[place])) {
      number.numerator = 10 * number.numerator + (text[place] - '0');
    } else {
      return std::nullopt;
    }
  }
  Int128& scaled = exponent < 0 ? number.denominator : number.numerator;
  for (exponent = std::abs(exponent); exponent > 0; --exponent) {
    if (__builtin_mul_overflow(scaled, 10, &scaled)) return std::nullopt;
  }
  if (text.starts_with('-')) number.numerator = -number.numerator;
  return number;
}

// Its digits may be too many for a power of ten below them, but each stands for just one halving.
std::optional<expressions::Fraction> parse_dyadic(std::string_view text) {
  const std::size_t point = std::min(text.find('.'), text.size());
  std::string_view decimals = text.substr(std::min(point + 1, text.size()));
  while (decimals.ends_with('0')) decimals.remove_suffix(1);
  const std::optional<std::int64_t> units = point == 0 ? 0 : parse_integer(text.substr(0, point));
  if (!units || decimals.size() > 62 || !std::ranges::all_of(decimals, is_digit)) return std::nullopt;
  const Int128 denominator = Int128{1} << decimals.size();
  Int128 part = 0;
  for (const char digit : std::views::reverse(decimals)) {
    part += (digit - '0') * denominator;
    if (part % 10 != 0) return std::nullopt;
    part /= 10;
  }
  return expressions::Fraction{*units * denominator + (text.starts_with('-') ? -part : part), denominator};
}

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
  return {.operation = Operation::variable,
          .type = type,
          .spelling = std::string(spelling),
          .column = *column,
          .is_exact_real = is_exact_real(columns_[*column])};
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
    if (is_real(operand) || (spelling == "/" && has_point(operand))) type = TermType::real;
  }
  if (type == TermType::real && (signature(operation).takes == Takes::whole_numbers || spelling == "//"))
    throw ConfigError(cited(spelling) + " takes whole numbers only");
  if (type == TermType::real) {
    for (Term& operand : operands) operand = as_fraction(std::move(operand));
  }
  Term term = compound(operation, type, std::move(operands));
  term.spelling = spelling;
  return term;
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
  const bool is_given = term.operation != Operation::variable && term.constant != Value("") &&
                        (term.type != TermType::word || !closest_name(term.spelling, names_));
  if (is_given && other.column == game_value_column(columns_)) return as_canonical_text(term);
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
  if (reads_exact_reals(left) || reads_exact_reals(right)) {
    left = unrounded(std::move(left));
    right = unrounded(std::move(right));
  }
  if (is_real(left) || is_real(right)) {
    refuse_point_of_thousands(left, right);
    refuse_point_of_thousands(right, left);
    left = as_fraction(std::move(left));
    right = as_fraction(std::move(right));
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
