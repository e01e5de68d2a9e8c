#pragma once

#include <string>
#include <string_view>

#include "jobs/input/setting.hpp"

namespace gamesweep::jobs {

// `(2, 3)`, `[2,3]` and `2 3` become `2,3`, and letters become lower case.
std::string comma_form(std::string_view text);

// One cell in any of those forms, or as `d3`. Along an axis that `extents` has, `last` is a coordinate too.
// Empty if the text is anything else.
Coordinates parse_cell_text(std::string_view text, const Coordinates& extents = {});

}  // namespace gamesweep::jobs
