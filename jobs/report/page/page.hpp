#pragma once

#include <string>

#include "jobs/game/game.hpp"
#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

// One HTML page, which needs no other file and no network. It stays under
// 10 MB by leaving out figures and rows, and says where it does.
std::string report_page(const Results& results, const Games& games);

}  // namespace gamesweep::jobs
