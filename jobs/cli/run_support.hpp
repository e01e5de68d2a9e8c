#pragma once

#include <filesystem>
#include <string>

#include "jobs/cli/command.hpp"
#include "jobs/run/preparation.hpp"
#include "jobs/run/run.hpp"

// What `run`, `solve`, `status`, `merge` and `submit` have in common.
namespace gamesweep::jobs {

Option config_argument();
Option output_option();
Option sample_option();
// Throws UsageError.
double sampling_seconds_from(const Arguments& arguments);
// `--output`, or `results/<config name>.h5`.
std::filesystem::path output_from(const Arguments& arguments, const Plan& plan);

// As a shell would take it, starting with `gamesweep`.
std::string command_text(const Arguments& arguments);

// Pending jobs come first: another run is then worth starting, whatever else happened.
ExitCode exit_code_for(const JobCounts& tally);

void print_verdicts(const Results& results);

}  // namespace gamesweep::jobs
