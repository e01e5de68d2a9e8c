find_package(HDF5 REQUIRED COMPONENTS C HL)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)

add_library(gamesweep_jobs STATIC)
gamesweep_sources(gamesweep_jobs table config claims games run store report)
target_link_libraries(gamesweep_jobs PUBLIC gamesweep::solver spdlog::spdlog HDF5::HDF5 hdf5::hdf5_hl yaml-cpp)
