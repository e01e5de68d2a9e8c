#pragma once

#include <optional>

#include "jobs/cli/command.hpp"
#include "jobs/config/plan.hpp"
#include "jobs/run/resources.hpp"

// The flags that every command that searches has.
namespace gamesweep::jobs {

inline constexpr std::size_t most_threads = 4096;

Option threads_option();
Option memory_option();
Option time_limit_option();

// These throw UsageError, naming the flag.
std::optional<std::size_t> count_from(const Arguments& arguments, const std::string& flag, std::size_t least,
                                      std::size_t most);
std::optional<double> seconds_from(const Arguments& arguments, const std::string& flag);
std::optional<std::size_t> size_from(const Arguments& arguments, const std::string& flag);

// Of `--threads`, `--memory` and `--time-limit`, those that are given.
Limits limits_from(const Arguments& arguments);
// Flags override the config's limits, which override the machine's. Needs `--threads` and `--memory`.
Resources resources_from(const Arguments& arguments, const Limits& limits = {});
// Needs only `--memory`.
std::size_t memory_from(const Arguments& arguments, const Limits& limits = {});

}  // namespace gamesweep::jobs
