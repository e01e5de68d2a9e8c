#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/error.hpp"
#include "jobs/input/yaml_events.hpp"

namespace gamesweep::jobs {

inline constexpr std::string_view bang_is_a_tag =
    "YAML reads a leading `!` as a tag: write `not`, or put the value in quotes";

[[noreturn]] void fail_too_deep(const Place& place);
[[noreturn]] void fail_too_many_values(const Place& place);

// The events of a text that people typed. Slips with one meaning, such as `rows:3`, are mended in `text`,
// line for line; any other throws a ConfigError with its likely cause. Only what the parser points at is
// changed.
std::vector<YamlEvent> events_of_typed_yaml(std::string& text, const Place& origin);

}  // namespace gamesweep::jobs
