# H5Pset_file_locking came with HDF5 1.10.7.
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(EXPAT REQUIRED)
find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_library(ISL_LIBRARY isl REQUIRED)
find_path(ISL_INCLUDE_DIR isl/set.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(FYAML_LIBRARY fyaml REQUIRED)
find_path(FYAML_INCLUDE_DIR libfyaml.h REQUIRED)

# Debian's shared HDF5 loads some thirty libraries for its network drivers, which takes longer than a small
# sweep. The static library brings only what is used.
option(GAMESWEEP_STATIC_HDF5 "Link HDF5 statically, if the system has it" ON)
set(hdf5_libraries HDF5::HDF5)
string(REGEX REPLACE "\\.so$" ".a" hdf5_archive "${HDF5_C_LIBRARY_hdf5}")
if(GAMESWEEP_STATIC_HDF5 AND hdf5_archive MATCHES "^/usr/lib/.*\\.a$" AND EXISTS "${hdf5_archive}")
  set(hdf5_libraries ${HDF5_C_LIBRARIES})
  list(REMOVE_ITEM hdf5_libraries "${HDF5_C_LIBRARY_hdf5}")
  list(PREPEND hdf5_libraries "${hdf5_archive}")
  # Its code is not fit for a shared module.
  set(is_module "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>")
  list(TRANSFORM hdf5_libraries REPLACE ".+" "$<$<NOT:${is_module}>:\\0>")
  list(APPEND hdf5_libraries "$<${is_module}:HDF5::HDF5>")
endif()

add_library(gamesweep_jobs STATIC)
gamesweep_sources(gamesweep_jobs text+budget+table+game input claims+config store report run+cluster
  boards+positions games games/boards games/impartial games/zigzag)
target_precompile_headers(gamesweep_jobs PRIVATE ${gamesweep_jobs_headers})
gamesweep_optimise_less(gamesweep_jobs -O2)
target_link_libraries(gamesweep_jobs PUBLIC gamesweep::solver fmt::fmt spdlog::spdlog
  nlohmann_json::nlohmann_json ${hdf5_libraries} EXPAT::EXPAT "${FYAML_LIBRARY}" ICU::uc ZLIB::ZLIB "${XXHASH_LIBRARY}"
  "${ISL_LIBRARY}")
target_include_directories(gamesweep_jobs SYSTEM PRIVATE ${HDF5_C_INCLUDE_DIRS} "${XXHASH_INCLUDE_DIR}"
  "${ISL_INCLUDE_DIR}" "${FYAML_INCLUDE_DIR}")
include(report/assets.cmake)
include(games/zigzag/views/assets.cmake)

set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(gamesweep_version BYPRODUCTS "${version_source}" VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}"
          "-DOUTPUT=${version_source}" -P "${CMAKE_CURRENT_SOURCE_DIR}/store/version.cmake")
target_sources(gamesweep_jobs PRIVATE "${version_source}")
add_dependencies(gamesweep_jobs gamesweep_version)

# Commands register themselves, so they are linked as objects and not drawn from a library.
add_executable(gamesweep)
gamesweep_sources(gamesweep cli)
gamesweep_optimise_less(gamesweep -O1)
set_target_properties(gamesweep PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# CLI11 is slow to compile, so the file that uses it stands alone and unoptimised. It is linked last: the linker keeps
# the first copy of each inline function, and this file's std::string would slow down the whole program.
get_target_property(commands gamesweep SOURCES)
list(FILTER commands EXCLUDE REGEX "/cli/parser\\.cpp$")
set_target_properties(gamesweep PROPERTIES SOURCES "${commands}")
add_library(gamesweep_parser STATIC cli/parser.cpp)
gamesweep_sources(gamesweep_parser)
target_compile_options(gamesweep_parser PRIVATE -O0)
target_link_libraries(gamesweep_parser PRIVATE gamesweep_jobs CLI11::CLI11)
target_link_libraries(gamesweep PRIVATE gamesweep_jobs gamesweep::solver gamesweep_parser)

# `run --mpi` loads this module, so the program itself needs no MPI.
target_link_libraries(gamesweep_jobs PRIVATE ${CMAKE_DL_LIBS})
if(GAMESWEEP_MPI AND GAMESWEEP_PROGRAM)
  find_package(MPI 3 COMPONENTS C)
endif()
if(GAMESWEEP_MPI AND MPI_C_FOUND)
  add_library(gamesweep_mpi MODULE)
  gamesweep_sources(gamesweep_mpi mpi)
  target_include_directories(gamesweep_mpi PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(gamesweep_mpi PRIVATE MPI::MPI_C)
  set_target_properties(gamesweep_mpi PROPERTIES PREFIX "" OUTPUT_NAME gamesweep-mpi
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(gamesweep gamesweep_mpi)
endif()
