#pragma once

#include <memory>

#include "jobs/mpi/link.hpp"

namespace gamesweep::jobs {

// These throw ConfigError, which says what is missing.
const MpiModule& load_mpi();
// Once in a process.
std::unique_ptr<Link> open_link();

}  // namespace gamesweep::jobs
