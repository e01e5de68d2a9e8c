#pragma once

#include <memory>

#include "jobs/game/match.hpp"

namespace gamesweep::jobs {

// For a match whose moves are squares written `row,col`: also takes them as `C2`, and prints them so once the
// person has typed one, or from the start if `typed_chess`.
std::unique_ptr<Match> with_chess_names(std::unique_ptr<Match> match, bool typed_chess);

}  // namespace gamesweep::jobs
