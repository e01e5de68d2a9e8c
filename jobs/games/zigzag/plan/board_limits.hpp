#pragma once

#include <cstddef>
#include <vector>

#include "jobs/game/parameters.hpp"
#include "jobs/games/zigzag/plan/board_spec.hpp"

namespace gamesweep::jobs {

// The rules under which the board is to be planned. One that is too large for a rule is refused with a
// ConfigError, unless `where` leaves it out anyway. `needs_referee` if more than the outcome of a duel is
// asked.
std::vector<zigzag::Stuck> rules_within_reach(const BoardSpec& board, std::vector<zigzag::Stuck> rules,
                                              std::size_t players, bool needs_referee,
                                              const Parameters& parameters);

}  // namespace gamesweep::jobs
