#pragma once

#include <optional>

#include "jobs/cli/command.hpp"
#include "jobs/config/plan.hpp"
#include "jobs/run/resources.hpp"

// The flags that every command that searches has.
namespace gamesweep::jobs {

Option threads_option();
Option memory_option();
Option time_limit_option();

// Flags override the config's limits, which override the machine's. Needs `--threads` and `--memory`.
Resources resources_from(const Arguments& arguments, const Limits& limits = {});
// In seconds.
std::optional<double> time_limit_from(const Arguments& arguments, const Limits& limits = {});

}  // namespace gamesweep::jobs
