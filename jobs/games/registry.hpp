#pragma once

#include <cstddef>
#include <filesystem>

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// Every game, in the order of `gamesweep games`.
const Games& all_games();

// Asks the game that the certificate is of. Throws std::runtime_error if the file is rejected.
Facts check_certificate(const std::filesystem::path& file, const CheckLimits& limits);

}  // namespace gamesweep::jobs
