find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Each folder with C++ sources is one test program, test_<folder>. Folders named here need no more than
# the solver library.
set(solver_folders core search zigzag impartial)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_executable(test_${folder})
  gamesweep_sources(test_${folder} ${folder})
  target_link_libraries(test_${folder} PRIVATE GTest::gtest_main GTest::gmock rapidcheck
    $<IF:$<IN_LIST:${folder},${solver_folders}>,gamesweep_solver,gamesweep_jobs>)
  target_compile_definitions(test_${folder} PRIVATE GAMESWEEP_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  # Tests spend more time in the compiler than running.
  target_compile_options(test_${folder} PRIVATE $<$<CONFIG:Release>:-O1>)
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1992")
endforeach()
