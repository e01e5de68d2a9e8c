#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamesweep::jobs {

// Equal but for letter case, `-` or a space for `_`, and the spelling `centre`.
bool same_name(std::string_view one, std::string_view other);
std::optional<std::size_t> find_name(std::string_view name, const std::vector<std::string>& known);

// Such as "unknown key `colls`: did you mean `cols`?". Lists the known names if none is close.
std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

// The user's text in backticks for a message: cut short if long, and without control characters.
std::string cited(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

}  // namespace gamesweep::jobs
