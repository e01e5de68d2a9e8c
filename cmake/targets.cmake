# Settings that every target of the project shares.

# Adds the .cpp files below the given folders to a target. In a unity build each folder is one unit, so
# that its heavy headers are parsed once.
function(gamesweep_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH group)
      cmake_path(RELATIVE_PATH group BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
      string(MAKE_C_IDENTIFIER "${group}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP CXX_EXTENSIONS OFF)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # GCC 12 reports false overlaps in std::string's operator+ (GCC bug 105329), hence -Wno-restrict.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-subobject-linkage;-Wno-psabi>"
    $<$<BOOL:${GAMESWEEP_WERROR}>:-Werror>)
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
