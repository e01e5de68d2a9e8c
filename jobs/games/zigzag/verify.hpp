#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// Runs the checker, and words the position and value that it accepted. See `Game::check_certificate`.
std::optional<Facts> check_zigzag_certificate(const std::filesystem::path& file, std::size_t memory);

}  // namespace gamesweep::jobs
