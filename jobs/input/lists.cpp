#include "jobs/input/lists.hpp"

#include <algorithm>
#include <string>

#include "jobs/input/error.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

bool in_numeral(char letter) {
  return is_digit(letter) || is_letter(letter) || letter == '_' || letter == '^';
}

// Whether the end of one text and the start of another would make a number such as `12,345`.
bool are_digit_groups(std::string_view before, std::string_view after, bool number_goes_on) {
  const std::string_view left(std::find_if_not(before.rbegin(), before.rend(), in_numeral).base(),
                              before.end());
  const std::string_view right(after.begin(), std::ranges::find_if_not(after, in_numeral));
  return !left.empty() && left.size() <= 3 && (left[0] != '0' || number_goes_on) && right.size() == 3 &&
         std::ranges::all_of(left, is_digit) && std::ranges::all_of(right, is_digit);
}

}  // namespace

std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  std::ptrdiff_t depth = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i == text.size() || (text[i] == separator && depth == 0)) {
      parts.push_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
    } else if (text[i] == '(' || text[i] == '[' || text[i] == '{') {
      ++depth;
    } else if (text[i] == ')' || text[i] == ']' || text[i] == '}') {
      --depth;
    }
  }
  return parts;
}

std::vector<std::string_view> split_list(std::string_view text) {
  auto parts = split_outside_brackets(text, ';');
  if (parts.size() == 1) parts = split_outside_brackets(text, ',');
  if (parts.size() == 1) {
    auto words = split_outside_brackets(text, ' ');
    std::erase(words, std::string_view());
    const auto is_number = [](std::string_view word) { return parse_integer(word).has_value(); };
    if (words.size() > 1 && std::ranges::all_of(words, is_number)) parts = words;
  }
  if (parts.size() > 1 && parts.back().empty()) parts.pop_back();
  const auto is_digit_group = [](std::string_view part) {
    return part.size() >= 3 && part[0] == '0' && is_digit(part[1]) && is_digit(part[2]);
  };
  if (std::any_of(parts.begin() + 1, parts.end(), is_digit_group)) {
    throw ConfigError(cited(text) +
                      " would be read as a list: write a large number like `1_000_000` or `1e6`");
  }
  return parts;
}

void refuse_thousands(std::string_view list, bool in_brackets, std::int64_t most) {
  std::vector<std::string_view> parts = split_outside_brackets(list, ',');
  std::erase(parts, std::string_view());
  if (parts.size() < 2) return;
  std::string as_list(parts[0]);
  std::string as_numbers(parts[0]);
  bool has_groups = false;
  bool in_doubt = !in_brackets;
  bool joined = false;
  const auto is_range_text = [](std::string_view part) {
    return part.find("..") != part.npos || part.find('-', 1) != part.npos;
  };
  bool in_range = is_range_text(parts[0]);
  for (std::size_t place = 1; place < parts.size(); ++place) {
    const std::string_view before = parts[place - 1];
    const bool is_tight = parts[place].data() - before.data() == std::ssize(before) + 1;
    // One comma that is plainly the list's shows how the writer sets them.
    if (is_tight && !are_digit_groups(before, parts[place], joined && before.size() == 3)) return;
    // Joined, `4..9,200..206` would be a range with three ends.
    if (is_tight && in_range && is_range_text(parts[place])) return;
    in_range = (is_tight && in_range) || is_range_text(parts[place]);
    joined = is_tight;
    has_groups |= joined;
    in_doubt |= !joined || parts[place].starts_with('0');
    as_list.append(", ").append(parts[place]);
    as_numbers.append(joined ? "" : ", ").append(parts[place]);
  }
  const std::optional<std::int64_t> number = parse_integer(as_numbers);
  const bool too_large = std::ranges::all_of(as_numbers, is_digit) && (!number || *number > most);
  if (!has_groups || !in_doubt || too_large) return;
  throw ConfigError("the commas of " + cited(trimmed(list)) +
                    " may set off thousands, or part a list: write " + cited(as_numbers) + " or " +
                    cited(as_list));
}

}  // namespace gamesweep::jobs
