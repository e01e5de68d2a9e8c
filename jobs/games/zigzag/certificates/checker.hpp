#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "jobs/game/game.hpp"
#include "solver/verify/verify.hpp"

namespace gamesweep::jobs {

verify::Means means_within(const CheckLimits& limits);
// For a check that is part of a job, and counts as its work.
verify::Means means_of_job(std::size_t memory, Budget& budget, std::uint64_t work_per_report);

// Checks a certificate of one position, from a file or a pipe. Nothing if it is no such certificate. Throws
// verify::Rejected or verify::Stopped.
std::optional<verify::Verified> run_checker(const std::filesystem::path& path, verify::Means means);

// For a certificate in parts that this run has written, whose bytes have that checksum. A check that is
// stopped, or runs out of memory, leaves the file `bookmark`. The next goes on from there, but only if both
// files are unchanged. Throws as above.
void check_from_bookmark(const std::filesystem::path& path, std::uint64_t checksum,
                         const std::filesystem::path& bookmark, verify::Means means);

}  // namespace gamesweep::jobs
