# Run at every build, so that results name the commit that made them. Takes SOURCE, VERSION and OUTPUT.
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=* WORKING_DIRECTORY "${SOURCE}"
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if("${commit}" STREQUAL "")
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
#include "jobs/store/version.hpp"
std::string gamesweep::jobs::program_version() { return "@VERSION@"; }
std::string gamesweep::jobs::program_commit() { return "@commit@"; }
]])
