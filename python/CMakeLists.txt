# The package, in python/gamesweep of the build folder.

gamesweep_find_python(Python_EXECUTABLE pandas)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(gamesweep_python MODULE WITH_SOABI "${PROJECT_SOURCE_DIR}/jobs/cli/operator_new.cpp")
gamesweep_sources(gamesweep_python core)
target_link_libraries(gamesweep_python PRIVATE gamesweep_jobs pybind11::headers)
# The module only passes things on, and optimising pybind11's templates any further takes long.
gamesweep_optimise_less(gamesweep_python -O1)
target_link_options(gamesweep_python PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/core/exports.map")
set(package "${CMAKE_CURRENT_BINARY_DIR}/gamesweep")
set_target_properties(gamesweep_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}"
  CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/gamesweep" gamesweep/*.py*
  gamesweep/py.typed)
foreach(file IN LISTS files)
  add_custom_command(OUTPUT "${package}/${file}" DEPENDS "gamesweep/${file}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/gamesweep/${file}" "${package}/${file}")
  target_sources(gamesweep_python PRIVATE "${package}/${file}")
endforeach()

# What pip installs beside the Python sources. See pyproject.toml.
if(SKBUILD)
  set_target_properties(gamesweep PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS gamesweep_python DESTINATION gamesweep)
  install(TARGETS gamesweep DESTINATION "${SKBUILD_SCRIPTS_DIR}")
endif()
