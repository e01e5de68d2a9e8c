#pragma once

#include <string>

#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

std::string host_name();

// Sets what describes this program, this machine and this moment.
void stamp(Provenance& provenance, const std::string& command);

// Adds to the history a line for the run that is stamped.
void extend_history(Provenance& provenance);
// Adds the lines that the history lacks.
void join_history(Provenance& provenance, const std::string& other_history);

}  // namespace gamesweep::jobs
