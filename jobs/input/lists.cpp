#include "jobs/input/lists.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <string>

#include "jobs/input/error.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/input/setting.hpp"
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

// Not `4..9200..206`, nor a number above `most`. An expression is not judged here.
bool may_be_numbers(const std::string& text, std::int64_t most) try {
  const bool is_expression = text.find_first_not_of("0123456789.- ") < text.find(" step ");
  return is_expression || Setting::make_scalar(text).integers(-no_maximum, most).size() > 0;
} catch (const ConfigError&) {
  return false;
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
  const bool has_commas = list.find(',') != std::string_view::npos;
  std::vector<std::string_view> parts = split_outside_brackets(list, has_commas ? ',' : ' ');
  std::erase(parts, std::string_view());
  if (parts.size() < 2) return;
  std::vector<std::string> numbers{std::string(parts[0])};
  std::set<std::size_t> joined;  // Those of `numbers` that have several parts.
  bool in_doubt = !in_brackets;
  for (std::size_t place = 1; place < parts.size(); ++place) {
    const std::string_view before = parts[place - 1];
    if (parts[place].data() - before.data() > std::ssize(before) + 1) {
      in_doubt = true;
      numbers.emplace_back(parts[place]);
      continue;
    }
    // One comma that is plainly the list's shows how the writer sets them.
    if (!are_digit_groups(before, parts[place], joined.contains(numbers.size() - 1) && before.size() == 3))
      return;
    // People put brackets round a single range too.
    in_doubt |= parts[place].starts_with('0') || before.find("..") != std::string_view::npos;
    joined.insert(numbers.size() - 1);
    numbers.back() += parts[place];
  }
  if (joined.empty() || !in_doubt ||
      !std::ranges::all_of(joined, [&](std::size_t at) { return may_be_numbers(numbers[at], most); }))
    return;
  throw ConfigError(fmt::format("the {} of {} may set off thousands, or part a list: write {} or {}",
                                has_commas ? "commas" : "spaces", cited(trimmed(list)),
                                cited(fmt::to_string(fmt::join(numbers, ", "))),
                                cited(fmt::to_string(fmt::join(parts, ", ")))));
}

}  // namespace gamesweep::jobs
