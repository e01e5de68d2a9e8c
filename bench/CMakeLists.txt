find_package(benchmark REQUIRED)

# Each folder with C++ sources is one benchmark program, bench_<folder>.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_executable(bench_${folder})
  gamesweep_sources(bench_${folder} ${folder})
  target_link_libraries(bench_${folder} PRIVATE gamesweep::solver benchmark::benchmark)
endforeach()
