#include "jobs/input/graph/fields.hpp"

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t no_place = std::string_view::npos;

// Where the quote that starts the text is closed, or 0. A doubled quote is part of the text.
std::size_t closing_quote(std::string_view text) {
  for (std::size_t at = 1; (at = text.find(text.front(), at)) != no_place; at += 2) {
    if (at + 1 == text.size() || text[at + 1] != text.front()) return at;
  }
  return 0;
}

struct Joint {
  std::size_t length = 0;
  Direction direction = Direction::forward;
};

// `->`, `-->`, `=>`, `<-`, `<->` and their kin.
Joint arrow_at(std::string_view text) {
  using enum Direction;
  constexpr std::array<std::pair<std::string_view, Direction>, 9> signs{{{"\u2192", forward},
                                                                         {"\u27f6", forward},
                                                                         {"\u21d2", forward},
                                                                         {"\u2794", forward},
                                                                         {"\u2013>", forward},
                                                                         {"\u2014>", forward},
                                                                         {"\u2190", backward},
                                                                         {"\u27f5", backward},
                                                                         {"\u2194", none}}};
  if ((text.front() & 0x80) != 0) {
    const auto* sign =
        std::ranges::find_if(signs, [&](const auto& each) { return text.starts_with(each.first); });
    return sign == signs.end() ? Joint{} : Joint{sign->first.size(), sign->second};
  }
  const std::size_t back = text.front() == '<' ? 1 : 0;
  const std::size_t end = std::min(text.find_first_not_of("-=", back), text.size());
  if (end == back) return {};
  if (end < text.size() && text[end] == '>') return {end + 1, back == 1 ? none : forward};
  return back == 1 && text[1] == '-' ? Joint{end, backward} : Joint{};
}

Joint joint_at(std::string_view text, Separator separator) {
  if (separator == Separator::arrow) return arrow_at(text);
  if (separator == Separator::dashes) {
    if (!text.starts_with("--")) return {};
    return {text.starts_with("--- ") ? 3U : 2U, Direction::none};
  }
  if (separator == Separator::spaced_dash) {
    for (const std::string_view dash : {" - ", " \u2013 ", " \u2014 "}) {
      if (text.starts_with(dash)) return {dash.size(), Direction::none};
    }
    return {};
  }
  const bool joins =
      text.front() == letter_of(separator) || (separator == Separator::blank && text.front() == '\t');
  return {joins ? 1U : 0U};
}

bool is_slip(std::string_view field, bool quoted) {
  if (field.find_first_not_of("-=") == no_place || starts_with_spreadsheet_error(field)) return true;
  return !quoted && (std::ranges::count(field, '"') % 2 == 1 || field.back() == ',' || field.back() == ';' ||
                     field.find("->") != no_place);
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view take_record(std::string_view& text, bool& cut_short) {
  constexpr std::size_t longest_field = 1 << 16;
  constexpr std::string_view borders = ",;\t|\n";
  cut_short = false;
  std::size_t end = std::min(text.find('\n'), text.size());
  const bool is_comment = text.starts_with('#') || text.starts_with('%') || text.starts_with("//");
  for (std::size_t at = 0; !is_comment && (at = text.substr(0, end).find('"', at)) != no_place; ++at) {
    if (at > 0 && borders.find(text[at - 1]) == no_place) continue;
    const std::size_t closing = at + closing_quote(text.substr(at, longest_field));
    cut_short = closing == at && text.size() - at < longest_field;
    if (closing == at || (closing + 1 < text.size() && borders.find(text[closing + 1]) == no_place)) break;
    if (closing > end) end = std::min(text.find('\n', closing), text.size());
    at = closing;
  }
  const std::string_view record = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return record;
}

void split_at_blanks(std::string_view line, Fields& words) {
  words.clear();
  for (std::size_t from = 0; (from = line.find_first_not_of(" \t", from)) != no_place;
       from += words.back().size())
    words.push_back(line.substr(from, line.find_first_of(" \t", from) - from));
}

bool is_numeral(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

bool is_number(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
  const std::string_view digits = text.substr(0, exponent);
  const auto others = std::ranges::count_if(digits, [](char letter) { return !is_digit(letter); });
  return others < std::ssize(digits) &&
         (others == 0 || (others == 1 && digits.find_first_of(".,") != no_place)) &&
         (exponent == text.size() ||
          (text.back() != 'e' && text.find_first_not_of("+-0123456789", exponent + 1) == no_place));
}

std::size_t count_in(std::string_view numeral) {
  std::size_t count = SIZE_MAX;
  std::from_chars(numeral.data(), numeral.data() + numeral.size(), count);
  return count;
}

bool starts_with_spreadsheet_error(std::string_view text) {
  constexpr std::array<std::string_view, 6> errors{"#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"};
  return text.starts_with('#') &&
         std::ranges::any_of(errors, [&](std::string_view error) { return text.starts_with(error); });
}

std::size_t group_length(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '(' || letter == '[' || letter == '{') ++depth;
    if (depth == 0) return 0;
    if ((letter == ')' || letter == ']' || letter == '}') && --depth == 0) return at + 1;
    const bool opens_text =
        (letter == '"' || letter == '\'') && std::string_view("([{,: ").find(text[at - 1]) != no_place;
    if (opens_text) at += closing_quote(text.substr(at));
  }
  return 0;
}

std::optional<std::string_view> inside_brackets(std::string_view text) {
  text = trimmed(text);
  const std::size_t length = group_length(text);
  if (length == 0 || (length < text.size() && text.substr(length) != ",")) return std::nullopt;
  return trimmed(text.substr(1, length - 2));
}

char letter_of(Separator separator) {
  constexpr std::array<char, all_separators.size()> letters{0, 0, '\t', ';', ',', '|', 0, ' '};
  return letters[static_cast<std::size_t>(separator)];
}

void split_record(std::string_view line, Separator separator, Record& record) {
  record.fields.clear();
  record.directions.clear();
  record.first_slip = SIZE_MAX;
  for (std::size_t filled = 0;;) {
    while (line.starts_with(' ') ||
           (separator != Separator::tab && (line.starts_with('\t') || line.starts_with('\n'))))
      line.remove_prefix(1);
    const bool opens = line.starts_with('"') || line.starts_with('\'');
    std::size_t end = opens ? closing_quote(line) : group_length(line);
    Joint joint;
    bool in_tuples = !opens && end > 0;  // Then the commas of `(0, 0) (0, 1)` do not cut it.
    while (end < line.size() && (joint = joint_at(line.substr(end), separator)).length == 0) {
      const std::size_t group = in_tuples ? group_length(line.substr(end)) : 0;
      in_tuples = group > 0 || (in_tuples && !is_letter(line[end]) && !is_digit(line[end]));
      end += std::max<std::size_t>(group, 1);
    }
    std::string_view field = trimmed(line.substr(0, end));
    const bool quoted = opens && field.size() > 1 && field.back() == field.front();
    if (quoted) field = trimmed(field.substr(1, field.size() - 2));
    if (!field.empty() && is_slip(field, quoted)) record.first_slip = std::min(record.first_slip, filled);
    filled += field.empty() ? 0 : 1;
    record.fields.push_back(field);
    if (end == line.size()) return;
    record.directions.push_back(joint.direction);
    line.remove_prefix(end + joint.length);
  }
}

std::string_view without_attributes(std::string_view line) {
  if (line.ends_with(';') && (line.find("->") != no_place || line.find("--") != no_place))
    line = trimmed(line.substr(0, line.size() - 1));
  if (!line.ends_with('}') && !line.ends_with(']')) return line;
  constexpr std::string_view gaps = " \t,;|";
  for (std::size_t at = 1; (at = line.find(line.back() == '}' ? '{' : '[', at)) != no_place; ++at) {
    const std::string_view group = line.substr(at);
    if (gaps.find(line[at - 1]) == no_place) continue;
    if (group != "{}" && group.find_first_of(":=") == no_place) return line;
    if (group_length(group) != group.size()) return line;
    // In `a {}` the empty set is the second end.
    const std::string_view edge = line.substr(0, line.find_last_not_of(gaps, at - 1) + 1);
    Record ends;
    const bool has_two_ends = std::ranges::any_of(all_separators, [&](Separator separator) {
      split_record(edge, separator, ends);
      ends.drop_empty_fields();
      return ends.fields.size() >= 2 && ends.first_slip >= 2;
    });
    return has_two_ends ? edge : line;
  }
  return line;
}

}  // namespace gamesweep::jobs
