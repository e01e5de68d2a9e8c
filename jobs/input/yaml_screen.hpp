#pragma once

#include <string>
#include <string_view>

#include "jobs/input/error.hpp"

namespace gamesweep::jobs {

// A pass over a config before yaml-cpp reads it. It refuses, with the true cause and line, what yaml-cpp
// would misread, misreport or take long over: tabs in indentation, unclosed quotes and brackets, tags, deep
// nesting and too many values. It returns the text, line for line, with `{a:1}` spaced out and with plain
// blanks.
std::string screen_yaml(std::string_view text, const Place& origin);

std::string too_deep_message();
std::string too_many_values_message();

}  // namespace gamesweep::jobs
