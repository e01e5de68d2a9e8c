#pragma once

#include <string>

#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

std::string host_name();

// Sets what describes this program, this machine and this moment.
void stamp(Provenance& provenance, const std::string& command);

// Adds to the history a line for the run that is stamped.
void extend_history(Provenance& provenance);
// For results that take answers from the source: adds the lines of its history.
void inherit_past(Provenance& provenance, const Provenance& source);

}  // namespace gamesweep::jobs
