# find_package(gamesweep) defines the target gamesweep::solver.
include(CMakeFindDependencyMacro)
find_dependency(TBB)
include("${CMAKE_CURRENT_LIST_DIR}/gamesweep-targets.cmake")
