#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamesweep::jobs {

// Equal but for letter case, `-` or a space for `_`, and the spelling `centre`.
bool same_name(std::string_view one, std::string_view other);
std::string canonical_name(std::string_view name);  // Equal for names that are the same.
std::optional<std::size_t> find_name(std::string_view name, const std::vector<std::string>& known);

// The known name that `name` is likely a misspelling of.
std::optional<std::string> closest_name(std::string_view name, const std::vector<std::string>& known);
// Such as "unknown key `colls`: did you mean `cols`?". Lists the known names if none is close.
std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

// The user's text in backticks for a message: cut short if long, and without control characters.
std::string cited(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

}  // namespace gamesweep::jobs
