#pragma once

#include <filesystem>
#include <optional>

#include "jobs/game/game.hpp"
#include "solver/verify/verify.hpp"

namespace gamesweep::jobs {

// Checks a certificate of one position, from a file or a pipe. Nothing if it is no such certificate. Throws
// verify::Rejected or verify::Stopped.
std::optional<verify::Verified> run_checker(const std::filesystem::path& path, const CheckLimits& limits);

}  // namespace gamesweep::jobs
