# Settings that every target of the project shares.

# What nearly every unit includes. Precompiled, these save about a second each time.
set(gamesweep_common_headers <algorithm> <array> <atomic> <chrono> <cmath> <deque> <filesystem> <fstream>
  <functional> <map> <memory> <mutex> <numeric> <optional> <set> <span> <sstream> <string> <thread> <unordered_map>
  <variant> <vector>)
set(gamesweep_jobs_headers ${gamesweep_common_headers} <fmt/format.h> <fmt/ranges.h>
  "${PROJECT_SOURCE_DIR}/jobs/game/game.hpp")

# Adds the .cpp files below the given folders to a target. In a unity build each argument is one unit, so that
# its headers are parsed and its templates compiled once. `a+b` joins two folders, and a later `a/c` stands apart.
function(gamesweep_sources target)
  foreach(unit IN LISTS ARGN)
    string(REPLACE "+" ";" folders "${unit}")
    list(TRANSFORM folders APPEND "/*.cpp")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
    string(MAKE_C_IDENTIFIER "${unit}" group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP "${group}")
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP CXX_EXTENSIONS OFF)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # GCC 12 reports false overlaps in std::string's operator+ (GCC bug 105329), hence -Wno-restrict.
  # Clang objects to a deprecated call inside libstdc++ 12's stable_sort; GCC still reports our own.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-subobject-linkage;-Wno-psabi>"
    "$<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations;-Wno-psabi>"
    $<$<BOOL:${GAMESWEEP_WERROR}>:-Werror>)
endfunction()

# For code that gains too little from a release build's full optimisation to wait for it.
function(gamesweep_optimise_less target level)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  endif()
endfunction()

# Sets `variable`, unless the user has, to the first python3 on PATH with the given modules. The very first, such as
# pyenv's, may not be the one that the system's packages serve.
function(gamesweep_find_python variable)
  list(JOIN ARGN ", " modules)
  function(gamesweep_has_modules result python)
    execute_process(COMMAND "${python}" -c "import ${modules}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
      set(${result} FALSE PARENT_SCOPE)
    endif()
  endfunction()
  find_program(${variable} python3 VALIDATOR gamesweep_has_modules)
  if(NOT ${variable})
    message(FATAL_ERROR "No python3 on PATH has ${modules}. Install what is missing, or set ${variable}.")
  endif()
endfunction()
