# Compiles the script of the certificate's page into the program. Editing it configures again.
file(READ "${CMAKE_CURRENT_LIST_DIR}/certificate_page.js" script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/certificate_page.js")

file(CONFIGURE OUTPUT certificate_script.cpp @ONLY CONTENT [[
#include "jobs/games/zigzag/views/certificate_page.hpp"

const std::string_view gamesweep::jobs::certificate_script = R"asset(@script@)asset";
]])
target_sources(gamesweep_jobs PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/certificate_script.cpp")
