#pragma once

#include <vector>

#include "jobs/claims/claim.hpp"
#include "jobs/game/game.hpp"
#include "jobs/input/setting.hpp"

namespace gamesweep::jobs {

// A game whose jobs are pieces of a row shows another table than that of its jobs.
std::vector<Column> columns_that_users_see(const Game& game, const Sweep& sweep);

// A sweep's `claims`, checked against the columns of the table that it will make. Throws ConfigError.
std::vector<Claim> read_claims(const Setting& claims, const Game& game, const Sweep& sweep);

}  // namespace gamesweep::jobs
