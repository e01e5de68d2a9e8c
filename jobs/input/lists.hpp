#pragma once

#include <string_view>
#include <vector>

namespace gamesweep::jobs {

// The trimmed parts between those separators that stand outside all brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator);

// The items of a list that is written as plain text: `1,3,4`, `1 3 4`, `(0,1),(2,2)` or `0,1; 2,2`.
// Throws ConfigError on what looks like one number in groups of three digits.
std::vector<std::string_view> split_list(std::string_view text);

}  // namespace gamesweep::jobs
