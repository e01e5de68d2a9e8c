#include "jobs/input/graph/fields.hpp"

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t no_place = std::string_view::npos;

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

// Where the quote that starts the text is closed, or 0. A doubled quote is part of the text.
std::size_t closing_quote(std::string_view text) {
  for (std::size_t at = 1; (at = text.find(text.front(), at)) != no_place; at += 2) {
    if (at + 1 == text.size() || text[at + 1] != text.front()) return at;
  }
  return 0;
}

// How far a quote that opens here reaches, or 0. One within a word, as in `a'`, neither opens nor closes.
std::size_t quoted_span(std::string_view text, std::size_t at) {
  if (text[at] != '"' && text[at] != '\'') return 0;
  if (at > 0 && !has_any(" \t\n,;|:([{>-", text.substr(at - 1, 1))) return 0;
  const std::size_t span = closing_quote(text.substr(at));
  const std::size_t after = at + span + 1;
  return after < text.size() && (is_letter(text[after]) || is_digit(text[after])) ? 0 : span;
}

bool opens_group(char letter) { return letter == '(' || letter == '[' || letter == '{'; }

// The first place outside quotes and brackets that passes the test, or the text's length.
template <typename Test>
std::size_t find_outside(std::string_view text, Test test) {
  bool balanced = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_digit(text[at]) || is_letter(text[at])) continue;
    if (test(at)) return at;
    if (balanced && opens_group(text[at])) {
      const std::size_t length = group_length(text.substr(at));
      balanced = length > 0;
      if (balanced) at += length - 1;
    } else {
      at += quoted_span(text, at);
    }
  }
  return text.size();
}

struct Joint {
  std::size_t length = 0;
  Direction direction = Direction::forward;
};

// `->`, `-->`, `=>`, `<-`, `<->`, `--` and their kin.
Joint arrow_at(std::string_view text) {
  using enum Direction;
  if ((text.front() & 0x80) != 0) {
    const std::string_view sign = text.substr(0, 3);  // Each of these has three bytes.
    if (is_one_of(sign, "\u2192|\u27f6|\u21d2|\u2794")) return {3, forward};
    if (is_one_of(sign, "\u2190|\u27f5")) return {3, backward};
    if (is_one_of(text.substr(0, 4), "\u2013>|\u2014>")) return {4, forward};
    return sign == "\u2194" ? Joint{3, none} : Joint{};
  }
  const std::size_t back = text.front() == '<' ? 1 : 0;
  const std::size_t end = std::min(text.find_first_not_of("-=", back), text.size());
  if (end == back) return {};
  if (end < text.size() && text[end] == '>') return {end + 1, back == 1 ? none : forward};
  if (text.starts_with("<-")) return {end, backward};
  return text.starts_with("--") ? Joint{text.starts_with("--- ") ? 3U : 2U, none} : Joint{};
}

Joint joint_at(std::string_view text, Separator separator) {
  if (separator == Separator::arrow) return arrow_at(text);
  if (separator == Separator::blank) return {is_blank(text.front()) ? 1U : 0U};
  if (separator != Separator::dash) return {text.front() == letter_of(separator) ? 1U : 0U};
  for (const std::string_view dash : {" - ", " \u2013 ", " \u2014 "}) {
    if (text.starts_with(dash)) return {dash.size(), Direction::none};
  }
  return {};
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view take_record(std::string_view& text) {
  constexpr std::size_t longest_field = 1 << 16;
  constexpr std::string_view borders = ",;\t|\n";
  std::size_t end = std::min(text.find('\n'), text.size());
  const bool is_comment = text.starts_with('#') || text.starts_with('%') || text.starts_with("//");
  for (std::size_t at = 0; !is_comment && (at = text.substr(0, end).find('"', at)) != no_place; ++at) {
    if (at > 0 && borders.find(text[at - 1]) == no_place) continue;
    const std::size_t closing = at + closing_quote(text.substr(at, longest_field));
    if (closing == at || (closing + 1 < text.size() && borders.find(text[closing + 1]) == no_place)) break;
    if (closing > end) end = std::min(text.find('\n', closing), text.size());
    at = closing;
  }
  const std::string_view record = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return record;
}

void split_at_any(std::string_view line, std::string_view gaps, Fields& words) {
  words.clear();
  for (std::size_t from = 0; (from = line.find_first_not_of(gaps, from)) != no_place;
       from += words.back().size())
    words.push_back(line.substr(from, line.find_first_of(gaps, from) - from));
}

bool is_one_of(std::string_view word, std::string_view list) {
  for (std::size_t from = 0, end = 0; from < list.size(); from = end + 1) {
    end = std::min(list.find('|', from), list.size());
    if (list.substr(from, end - from) == word) return true;
  }
  return false;
}

bool is_numeral(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

bool is_number(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
  const std::string_view digits = text.substr(0, exponent);
  const auto others = std::ranges::count_if(digits, [](char letter) { return !is_digit(letter); });
  return others < std::ssize(digits) && (others == 0 || (others == 1 && has_any(digits, ".,"))) &&
         (exponent == text.size() ||
          (text.back() != 'e' && text.find_first_not_of("+-0123456789", exponent + 1) == no_place));
}

std::string pattern_of(std::string_view name) {
  std::string pattern;
  for (const char letter : name.substr(name.starts_with('-') ? 1 : 0)) {
    if (!is_digit(letter) || !pattern.ends_with('0')) pattern += is_digit(letter) ? '0' : letter;
  }
  return pattern;
}

std::size_t count_in(std::string_view numeral) {
  std::size_t count = SIZE_MAX;
  std::from_chars(numeral.data(), numeral.data() + numeral.size(), count);
  return count;
}

std::size_t group_length(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); at += 1 + quoted_span(text, at)) {
    const char letter = text[at];
    if (opens_group(letter)) ++depth;
    if (depth == 0) return 0;
    if ((letter == ')' || letter == ']' || letter == '}') && --depth == 0) return at + 1;
  }
  return 0;
}

std::string_view inside_brackets(std::string_view text) {
  const std::size_t length = group_length(text);
  return length > 0 && (length == text.size() || text.substr(length) == ",")
             ? trimmed(text.substr(1, length - 2))
             : text;
}

bool is_quoted(std::string_view field) {
  return field.size() > 1 && (field.front() == '"' || field.front() == '\'') && field.back() == field.front();
}

std::string_view unquoted(std::string_view field) {
  return is_quoted(field) ? trimmed(field.substr(1, field.size() - 2)) : field;
}

void split_record(std::string_view line, Separator separator, Record& record) {
  record.fields.clear();
  record.directions.clear();
  while (!line.empty()) {
    Joint joint;
    const std::size_t end = find_outside(
        line, [&](std::size_t at) { return (joint = joint_at(line.substr(at), separator)).length > 0; });
    const std::string_view field = trimmed(line.substr(0, end));
    if (end > 0 || separator != Separator::blank)
      record.fields.push_back(unquoted(field).empty() ? "" : field);
    if (letter_of(separator) == 0) record.directions.push_back(joint.direction);
    line.remove_prefix(end + joint.length);
  }
  while (!record.fields.empty() && record.fields.back().empty()) record.fields.pop_back();
}

Fields fields_of(std::string_view line, Separator separator) {
  Record record;
  split_record(line, separator, record);
  return std::move(record.fields);
}

std::string_view without_comment(std::string_view line, Hashes hashes) {
  const auto begins_comment = [](std::string_view text, Hashes which) {
    if (!text.starts_with('#')) return text.starts_with("//");
    return text.size() == 1 || is_blank(text[1]) || text[1] == '#' || which == Hashes::all ||
           (which == Hashes::not_before_digits && !is_digit(text[1]));
  };
  const std::string_view start = line.substr(std::min(line.find_first_not_of(" \t,;"), line.size()));
  const bool is_ruled = start.find_first_not_of("-=|+: ") == no_place && start.size() > 4;
  if (start.empty() || start.starts_with('%') || start.starts_with("```") || is_ruled ||
      begins_comment(start, hashes == Hashes::all ? hashes : Hashes::alone))
    return {};
  if (hashes != Hashes::none && (line.find('#') != no_place || line.find("//") != no_place)) {
    line = line.substr(0, find_outside(line, [&](std::size_t at) {
                         return at > 0 && is_blank(line[at - 1]) && begins_comment(line.substr(at), hashes);
                       }));
  }
  while (!line.empty() && is_blank(line.back())) line.remove_suffix(1);
  return line;
}

std::optional<std::size_t> colon_after_head(std::string_view line) {
  const std::size_t colon = find_outside(line, [&](std::size_t at) {
    return line[at] == ':' && (at + 1 == line.size() || is_blank(line[at + 1]));
  });
  return colon == line.size() ? std::nullopt : std::optional(colon);
}

}  // namespace gamesweep::jobs
