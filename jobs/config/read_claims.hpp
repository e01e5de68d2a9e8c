#pragma once

#include <vector>

#include "jobs/claims/claim.hpp"
#include "jobs/game/game.hpp"
#include "jobs/input/setting.hpp"

namespace gamesweep::jobs {

// A sweep's `claims`, checked against the columns of the table that it will make. Throws ConfigError.
std::vector<Claim> read_claims(const Setting& claims, const Game& game, const Sweep& sweep);

}  // namespace gamesweep::jobs
