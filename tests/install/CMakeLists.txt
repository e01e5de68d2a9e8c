# A project of a user's own. With GAMESWEEP_URL it fetches the solver, and otherwise it finds the installed one.
cmake_minimum_required(VERSION 3.25)
project(solve_one_board LANGUAGES CXX)

if(GAMESWEEP_URL)
  include(FetchContent)
  FetchContent_Declare(gamesweep GIT_REPOSITORY "${GAMESWEEP_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(gamesweep)
else()
  find_package(gamesweep 0.1 REQUIRED)
endif()

add_executable(solve_one_board main.cpp)
target_link_libraries(solve_one_board PRIVATE gamesweep::solver)
