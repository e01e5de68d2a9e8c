#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/error.hpp"
#include "jobs/input/yaml_events.hpp"

namespace gamesweep::jobs {

inline constexpr std::string_view bang_is_a_tag =
    "YAML reads a leading `!` as a tag: write `not`, or put the value in quotes";

// The events of a text that people typed. In `text`, a key without a space after its colon, as in `rows:3`,
// gets one, and no-break spaces outside quotes become plain. Throws ConfigError for any other slip.
std::vector<YamlEvent> events_of_typed_yaml(std::string& text, const Place& origin);

}  // namespace gamesweep::jobs
