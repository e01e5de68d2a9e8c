find_package(TBB REQUIRED)

add_library(gamesweep_solver STATIC)
add_library(gamesweep::solver ALIAS gamesweep_solver)
gamesweep_sources(gamesweep_solver core+boards+expressions+values+positions impartial custom placement verify zigzag zigzag/bipartite
  zigzag/general zigzag/strips)
# The searches are slow to compile: alone in their unit, they are not compiled again when a game changes.
set_source_files_properties(placement/engine.cpp PROPERTIES UNITY_GROUP placement_engine
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
target_include_directories(gamesweep_solver PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/gamesweep>)
set_target_properties(gamesweep_solver PROPERTIES EXPORT_NAME solver)
target_link_libraries(gamesweep_solver PUBLIC TBB::tbb)
# With precompiled headers, GCC 12 reports false overflows at -O3.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
  target_precompile_headers(gamesweep_solver PRIVATE ${gamesweep_common_headers})
endif()
# Unoptimised searches are too slow to test.
target_compile_options(gamesweep_solver PRIVATE $<$<CONFIG:Dev>:-O1>)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  # Tracking the scope of every temporary bitboard makes the searches several times slower to compile and run.
  target_compile_options(gamesweep_solver PRIVATE -fno-sanitize-address-use-after-scope)
endif()
