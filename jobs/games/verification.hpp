#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "jobs/game/game.hpp"

namespace gamesweep::jobs {

// Checks a certificate, or every row of a results file against its own; with `table`, only the rows of that
// one. Throws std::runtime_error, which names the causes, unless all is proved.
Facts verify_file(const std::filesystem::path& file, const CheckLimits& limits,
                  const std::optional<std::string>& table = {});

}  // namespace gamesweep::jobs
