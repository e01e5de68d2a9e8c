find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(TBB REQUIRED)

add_library(test_main STATIC support/main.cpp)
gamesweep_sources(test_main)
target_link_libraries(test_main PUBLIC GTest::gmock rapidcheck TBB::tbb)

# Each folder with C++ sources is one test program, test_<folder>. Folders named here need no more than
# the solver library.
set(solver_folders core values placement search zigzag strips impartial verify)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(PREPEND folders core store)  # First, since the others use their precompiled headers.
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_executable(test_${folder})
  gamesweep_sources(test_${folder} ${folder})
  target_compile_definitions(test_${folder} PRIVATE GAMESWEEP_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  # Tests spend more time in the compiler than running. Only the solver's, with their brute force, need some speed.
  if(folder IN_LIST solver_folders)
    target_link_libraries(test_${folder} PRIVATE test_main gamesweep_solver)
    gamesweep_optimise_less(test_${folder} -O1)
    set(first core)
    set(headers ${gamesweep_common_headers})
  else()
    target_link_libraries(test_${folder} PRIVATE test_main gamesweep_jobs)
    gamesweep_optimise_less(test_${folder} -O0)
    set(first store)
    set(headers ${gamesweep_jobs_headers} <rapidcheck/gtest.h>)
  endif()
  if(folder STREQUAL first)
    target_precompile_headers(test_${folder} PRIVATE <gmock/gmock.h> ${headers})
  else()
    target_precompile_headers(test_${folder} REUSE_FROM test_${first})
  endif()
  # With precompiled headers, GCC 12 reports false overflows inside std::string.
  target_compile_options(test_${folder} PRIVATE
    "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-Wno-array-bounds;-Wno-stringop-overflow;-Wno-stringop-overread>")
  # support/main.cpp gives the code 77.
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1992" SKIP_RETURN_CODE 77)
endforeach()

gamesweep_find_python(GAMESWEEP_TEST_PYTHON pytest h5py)

# Each file is one test, cli_<name>, so that `ctest -j` runs them side by side. conftest.py gives the code 77.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.py$" "cli_\\1" name "${script}")
  add_test(NAME ${name} COMMAND "${GAMESWEEP_TEST_PYTHON}" -B -m pytest -q -rs -p no:cacheprovider "${script}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "GAMESWEEP=$<TARGET_FILE:gamesweep>" SKIP_RETURN_CODE 77)
endforeach()

# The longest start first, or they would end the run alone.
set_tests_properties(cli_slurm_time_limit cli_install PROPERTIES COST 100)

# The package's tests run in the interpreter that it was built for, and outside the sources.
if(GAMESWEEP_PYTHON)
  add_test(NAME python COMMAND "${Python_EXECUTABLE}" -B -m pytest -q -rs -p no:cacheprovider
    "${CMAKE_CURRENT_SOURCE_DIR}/python")
  set_tests_properties(python PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "GAMESWEEP=$<TARGET_FILE:gamesweep>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()
