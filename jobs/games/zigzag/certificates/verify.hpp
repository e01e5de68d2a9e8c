#pragma once

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// Runs the checker, and words the position and value that it accepted. See `Game::check_certificate`.
std::optional<Facts> check_zigzag_certificate(const std::filesystem::path& file, const CheckLimits& limits);

// See `Game::check_row`.
void check_zigzag_row(const Table& jobs, std::size_t row, const std::filesystem::path& file,
                      const CheckLimits& limits);

}  // namespace gamesweep::jobs
