# Compiles the page's style sheet and scripts into the program. Editing one configures again.
set(assets "${CMAKE_CURRENT_LIST_DIR}/page")
file(READ "${assets}/page.css" style)
file(READ "${assets}/page.js" script)
file(READ "${assets}/rows.js" rows_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${assets}/page.css" "${assets}/page.js"
  "${assets}/rows.js")

file(CONFIGURE OUTPUT page_assets.cpp @ONLY CONTENT [[
#include "jobs/report/page/assets.hpp"

const std::string_view gamesweep::jobs::page_style = R"asset(@style@)asset";
const std::string_view gamesweep::jobs::page_script = R"asset(@script@@rows_script@)asset";
]])
target_sources(gamesweep_jobs PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp")
