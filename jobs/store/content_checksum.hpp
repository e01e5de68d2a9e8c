#pragma once

#include <cstdint>

#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

// Of the tables, the arrays and the config, however HDF5 lays them out. It is stored in files, and tells one
// that was edited from one that was only opened for writing, repacked or annotated.
std::uint64_t content_checksum(const Results& results);

}  // namespace gamesweep::jobs
