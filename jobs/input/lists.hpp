#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace gamesweep::jobs {

// The trimmed parts between those separators that stand outside all brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator);

// The items of a list that is written as plain text: `1,3,4`, `1 3 4`, `(0,1),(2,2)` or `0,1; 2,2`.
// Throws ConfigError on what looks like one number in groups of three digits.
std::vector<std::string_view> split_list(std::string_view text);

// Throws ConfigError if the commas or spaces of a list of numbers may as well set off thousands, as in
// `1,500`, of a number up to `most`. Brackets settle that, but for `[1,000]`, `[1..2,500]` and `[1,500,
// 2,500]`.
void refuse_thousands(std::string_view list, bool in_brackets,
                      std::int64_t most = std::numeric_limits<std::int64_t>::max());

}  // namespace gamesweep::jobs
