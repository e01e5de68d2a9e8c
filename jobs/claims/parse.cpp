// The grammar, loosest binding first: or, and, not, comparisons and `in`, + -, * / %, a sign, ^.
#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "jobs/claims/condition.hpp"
#include "jobs/input/error.hpp"
#include "jobs/input/lists.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

// These bound the depth of the tree, and so of every recursion over it.
constexpr std::size_t max_tokens = 1000;
constexpr std::size_t max_nesting = 32;
constexpr std::size_t max_repeated_tokens = 20'000;

struct Sign {
  std::string_view spelling;
  Operation operation;
};

constexpr std::array<Sign, 11> comparison_signs{{{"==", Operation::equal},
                                                 {"=", Operation::equal},
                                                 {"!=", Operation::not_equal},
                                                 {"<>", Operation::not_equal},
                                                 {"\u2260", Operation::not_equal},
                                                 {"<", Operation::less},
                                                 {"<=", Operation::less_equal},
                                                 {"\u2264", Operation::less_equal},
                                                 {">", Operation::greater},
                                                 {">=", Operation::greater_equal},
                                                 {"\u2265", Operation::greater_equal}}};
constexpr std::array<Sign, 2> sum_signs{{{"+", Operation::add}, {"-", Operation::subtract}}};
constexpr std::array<Sign, 5> product_signs{{{"*", Operation::multiply},
                                             {"/", Operation::divide},
                                             {"//", Operation::divide},
                                             {"%", Operation::remainder},
                                             {"mod", Operation::remainder}}};

bool in_name(char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; }

std::size_t number_length(std::string_view text) {
  std::size_t length = 1;
  for (; length < text.size() && !text.substr(length).starts_with(".."); ++length) {
    const bool exponent_sign =
        (text[length] == '-' || text[length] == '+') && (text[length - 1] | 0x20) == 'e';
    if (!in_name(text[length]) && text[length] != '.' && !exponent_sign) break;
  }
  return length;
}

// `keep-reachable` is one word, and `rows-cols` a difference.
std::size_t word_length(std::string_view text, const std::vector<std::string>& columns) {
  const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, in_name) - text.begin());
  std::size_t length = plain;
  while (length < text.size() && (in_name(text[length]) || (text[length] == '-' && length + 1 < text.size() &&
                                                            is_letter(text[length + 1])))) {
    ++length;
  }
  return find_name(text.substr(0, plain), columns) && !find_name(text.substr(0, length), columns) ? plain
                                                                                                  : length;
}

bool starts_number(std::string_view text) {
  return is_digit(text.front()) || (text.size() > 1 && text.front() == '.' && is_digit(text[1]));
}

std::size_t token_length(std::string_view text, const std::vector<std::string>& columns) {
  if (starts_number(text)) return number_length(text);
  if (in_name(text.front())) return word_length(text, columns);
  if (text.front() == '"' || text.front() == '\'') {
    const std::size_t closing = text.find(text.front(), 1);
    if (closing == std::string_view::npos) throw ConfigError("unclosed quote at " + cited(text));
    return closing + 1;
  }
  for (const std::string_view sign : {"==", "!=", "<>", "<=", ">=", "&&", "||", "//", "**", "...", ".."}) {
    if (text.starts_with(sign)) return sign.size();
  }
  std::size_t length = 1;
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  return length;
}

std::size_t size_of(const Term& term) {
  std::size_t size = 1;
  for (const Term& operand : term.operands) size += size_of(operand);
  return size;
}

class ConditionParser {
 public:
  ConditionParser(std::string_view text, const std::vector<Column>& columns) : build_(columns) {
    while (!(text = trimmed(text)).empty()) {
      if (constexpr std::string_view no_break = "\u00a0"; text.starts_with(no_break)) {
        text.remove_prefix(no_break.size());
        continue;
      }
      if (tokens_.size() == max_tokens)
        throw ConfigError("the expression is too long: the limit is " + std::to_string(max_tokens) +
                          " words and signs");
      tokens_.push_back(text.substr(0, token_length(text, build_.column_names())));
      text.remove_prefix(tokens_.back().size());
    }
  }

  Term condition() { return build_.truth(whole_text(disjunction())); }
  Term whole_number() { return build_.whole_number(whole_text(disjunction())); }
  Span whole_numbers() {
    Span found = whole_text(span());
    found.first = build_.whole_number(std::move(found.first));
    if (found.last) found.last = build_.whole_number(*std::move(found.last));
    return found;
  }

 private:
  template <typename Parsed>
  [[nodiscard]] Parsed whole_text(Parsed parsed) const {
    if (next_ < tokens_.size()) fail_expecting("an operator such as `and`");
    return parsed;
  }

  // The text of the tokens from `begin` up to `end`.
  [[nodiscard]] std::string written(std::size_t begin, std::size_t end) const {
    return {tokens_[begin].begin(), tokens_[end - 1].end()};
  }

  [[noreturn]] void fail_expecting(const std::string& wanted) const {
    throw ConfigError(
        "expected " + wanted + (next_ == 0 ? "" : " after " + cited(tokens_[next_ - 1])) +
        (next_ < tokens_.size() ? ", not " + cited(tokens_[next_]) : ", but the expression ends"));
  }

  bool accept(std::string_view spelling) {
    if (next_ == tokens_.size() || lower_case(tokens_[next_]) != spelling) return false;
    ++next_;
    return true;
  }

  std::optional<Sign> accept_any(std::span<const Sign> signs) {
    for (const Sign& sign : signs) {
      if (accept(sign.spelling)) return sign;
    }
    return std::nullopt;
  }

  void expect(std::string_view spelling) {
    if (!accept(spelling)) fail_expecting(cited(spelling));
  }

  Term nested(Term (ConditionParser::*rule)()) {
    if (++nesting_ > max_nesting)
      throw ConfigError("the expression is nested too deeply: the limit is " + std::to_string(max_nesting) +
                        " levels");
    Term term = (this->*rule)();
    --nesting_;
    return term;
  }

  // Chains and `in` use an operand twice. Nested, they would double the tree at each level.
  Term repeat(const Term& term) {
    repeated_ += size_of(term);
    if (repeated_ > max_repeated_tokens) throw ConfigError("the expression is too long");
    return term;
  }

  [[nodiscard]] Term joined(Operation operation, std::vector<Term> terms) const {
    return terms.size() == 1 ? std::move(terms.front()) : build_.logic(operation, std::move(terms));
  }

  Term disjunction() {
    auto terms = operands_of(conjunction());
    while (accept("or") || accept("||")) terms.push_back(conjunction());
    return joined(Operation::logical_or, std::move(terms));
  }

  Term conjunction() {
    auto terms = operands_of(negation());
    while (accept("and") || accept("&&")) terms.push_back(negation());
    return joined(Operation::logical_and, std::move(terms));
  }

  Term negation() {
    if (!accept("not") && !accept("!")) return comparison();
    return build_.logic(Operation::logical_not, operands_of(nested(&ConditionParser::negation)));
  }

  // `a < b <= c` means `a < b and b <= c`.
  Term comparison() {
    Term left = sum();
    if (accept("in")) return membership(left);
    if (accept("not")) {
      expect("in");
      return build_.logic(Operation::logical_not, operands_of(membership(left)));
    }
    std::vector<Term> links;
    while (const auto sign = accept_any(comparison_signs)) {
      Term right = sum();
      links.push_back(build_.comparison(sign->operation, std::move(left), repeat(right)));
      left = std::move(right);
    }
    return links.empty() ? std::move(left) : joined(Operation::logical_and, std::move(links));
  }

  // Whether both are numbers that no row can change, and the first is the less.
  [[nodiscard]] bool is_always_less(const Term& one, const Term& other) const {
    for (const Term* term : {&one, &other}) {
      if ((term->type != TermType::integer && term->type != TermType::real) || reads_a_column(*term))
        return false;
    }
    return evaluate(build_.comparison(Operation::less, one, other), {}, true).value == Value(std::int64_t{1});
  }

  // A key takes `1-3` for a range. Nobody means `2^10-1` or `n-1` as one, nor `1-n` as a difference.
  void refuse_dashed_range(const Term& item, std::size_t begin) const {
    if (item.operation != Operation::subtract) return;
    std::size_t dash = begin;
    for (int depth = 0; dash < next_ && (dash == begin || depth > 0 || tokens_[dash] != "-"); ++dash)
      depth += tokens_[dash] == "(" ? 1 : tokens_[dash] == ")" ? -1 : 0;
    if (dash == next_) return;
    const std::string from = written(begin, dash);
    const bool has_two_numerals = next_ == begin + 3 && !reads_a_column(item);
    if (!has_two_numerals && from != "0" && from != "1" &&
        !is_always_less(item.operands[0], item.operands[1]))
      return;
    throw ConfigError(cited(written(begin, next_)) +
                      " may be a range or a difference: write a range with two dots, as in " +
                      cited(from + ".." + written(dash + 1, next_)) + ", and a difference as in " +
                      cited("[(" + written(begin, next_) + ")]"));
  }

  Span span() {
    const std::size_t begin = next_;
    Term first = nested(&ConditionParser::sum);
    const std::size_t dots = next_;
    if (!accept("..") && !accept("...")) {
      refuse_dashed_range(first, begin);
      return {std::move(first)};
    }
    Term last = nested(&ConditionParser::sum);
    if (is_always_less(last, first)) {
      throw ConfigError("the range " + cited(written(begin, next_)) +
                        " is reversed, and so empty: did you mean " +
                        cited(written(dots + 1, next_) + ".." + written(begin, dots)) + "?");
    }
    return {std::move(first), std::move(last)};
  }

  Term membership(const Term& element) {
    const std::string_view closing = accept("[") ? "]" : accept("{") ? "}" : accept("(") ? ")" : "";
    const std::size_t begin = next_;
    std::vector<Term> options;
    do {
      Span item = span();
      if (!item.last) {
        options.push_back(build_.comparison(Operation::equal, repeat(element), std::move(item.first)));
        continue;
      }
      Term from = build_.comparison(Operation::greater_equal, repeat(element), std::move(item.first));
      Term to = build_.comparison(Operation::less_equal, repeat(element), *std::move(item.last));
      options.push_back(build_.logic(Operation::logical_and, operands_of(std::move(from), std::move(to))));
    } while (!closing.empty() && accept(","));
    refuse_thousands(written(begin, next_), true);
    if (!closing.empty()) expect(closing);
    return joined(Operation::logical_or, std::move(options));
  }

  Term left_to_right(std::span<const Sign> signs, Term (ConditionParser::*operand)()) {
    Term left = (this->*operand)();
    while (const auto sign = accept_any(signs)) {
      left = build_.arithmetic(sign->operation, sign->spelling,
                               operands_of(std::move(left), (this->*operand)()));
    }
    return left;
  }

  Term sum() { return left_to_right(sum_signs, &ConditionParser::product); }
  Term product() { return left_to_right(product_signs, &ConditionParser::power); }

  Term power() {
    if (accept("-")) {
      return build_.arithmetic(Operation::subtract, "-",
                               operands_of(TermBuilder::number("0"), nested(&ConditionParser::power)));
    }
    Term base = primary();
    if (!accept("^") && !accept("**")) return base;
    return build_.arithmetic(Operation::power, "^",
                             operands_of(std::move(base), nested(&ConditionParser::power)));
  }

  Term primary() {
    if (accept("(")) {
      Term inner = nested(&ConditionParser::disjunction);
      expect(")");
      return inner;
    }
    const std::string_view token = next_ < tokens_.size() ? tokens_[next_] : " ";
    const bool is_text = token.front() == '"' || token.front() == '\'';
    const bool is_keyword = find_name(token, {"and", "or", "not", "in"}).has_value();
    if (is_keyword || !(is_text || starts_number(token) || in_name(token.front())))
      fail_expecting("a column or a value");
    ++next_;
    if (is_text) return TermBuilder::text(token.substr(1, token.size() - 2));
    if (starts_number(token)) return TermBuilder::number(token);
    if (!accept("(")) return build_.word(token);
    const std::size_t begin = next_;
    auto arguments = operands_of(nested(&ConditionParser::disjunction));
    while (accept(",")) arguments.push_back(nested(&ConditionParser::disjunction));
    if (lower_case(token) != "if") refuse_thousands(written(begin, next_), true);
    expect(")");
    return build_.call(token, std::move(arguments));
  }

  TermBuilder build_;
  std::vector<std::string_view> tokens_;
  std::size_t next_ = 0;
  std::size_t nesting_ = 0;
  std::size_t repeated_ = 0;
};

}  // namespace

Term parse_condition(std::string_view text, const std::vector<Column>& columns) {
  return ConditionParser(text, columns).condition();
}

Term parse_whole_number(std::string_view text, const std::vector<Column>& columns) {
  return ConditionParser(text, columns).whole_number();
}

Span parse_span(std::string_view text, const std::vector<Column>& columns) {
  return ConditionParser(text, columns).whole_numbers();
}

}  // namespace gamesweep::jobs
