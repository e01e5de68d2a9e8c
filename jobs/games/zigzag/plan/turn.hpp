#pragma once

#include <cstddef>
#include <vector>

#include "jobs/games/zigzag/plan/marked_board.hpp"

namespace gamesweep::jobs {

// Who makes the first move from the start, by `to_move`. `moves` is the length of the path. Throws
// ConfigError, also if a drawing leaves that in doubt.
std::vector<zigzag::Side> openers_on(const Parameters& keys, const MarkedBoard& board, std::size_t moves);

}  // namespace gamesweep::jobs
