#pragma once

#include <filesystem>
#include <span>

#include "jobs/run/schedule.hpp"
#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

[[nodiscard]] bool has_progress(const std::filesystem::path& output);

// Adds to an output's folder of progress what other outputs have saved for these jobs, unless its own is as
// good, and their drafts of certificates, unless it has one. The others are only read.
void inherit_progress(const std::filesystem::path& output, std::span<const std::filesystem::path> others,
                      const Plan& plan, const Results& results, std::span<const Job> jobs);

}  // namespace gamesweep::jobs
