#pragma once

#include <string_view>

namespace gamesweep::jobs {

// The texts of page.css, and of page.js with rows.js; see jobs/report/assets.cmake.
extern const std::string_view page_style;
extern const std::string_view page_script;

}  // namespace gamesweep::jobs
