#pragma once

#include <string_view>

#include "jobs/input/error.hpp"

namespace gamesweep::jobs {

// A key takes `1-3` for a range, but in an expression, even after `in`, it is a difference.
void warn_of_dashed_ranges(std::string_view expression, const Place& place);

}  // namespace gamesweep::jobs
