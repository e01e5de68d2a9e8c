#include "jobs/input/lists.hpp"

#include <algorithm>

#include "jobs/input/error.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {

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

}  // namespace gamesweep::jobs
