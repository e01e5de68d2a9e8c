#pragma once

#include <string>

#include "jobs/game/game.hpp"
#include "jobs/report/digest.hpp"

namespace gamesweep::jobs {

// One HTML page, which needs no other file and no network. It stays under `html::page_limit` by leaving out
// figures and rows, and says where it does.
std::string report_page(const Selection& selection, const Games& games);

}  // namespace gamesweep::jobs
