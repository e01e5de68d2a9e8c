#pragma once

#include <string>
#include <vector>

#include "jobs/input/error.hpp"
#include "jobs/input/yaml_events.hpp"

namespace gamesweep::jobs {

// The events of a text that people typed. A key without a space after its colon, as in `rows:3`, gets one in
// `text`. Throws ConfigError for any other slip.
std::vector<YamlEvent> events_of_typed_yaml(std::string& text, const Place& origin);

}  // namespace gamesweep::jobs
