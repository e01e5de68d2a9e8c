#pragma once

#include <functional>

#include "jobs/cli/command.hpp"
#include "jobs/game/match.hpp"

// For the commands that take one position.
namespace gamesweep::jobs {

Option game_option();
Option keys_option();

// Calls `use` with the position of those two options, within `--threads` and `--memory`.
void with_match(const Arguments& arguments, Budget& budget, const std::function<void(Match&)>& use);

}  // namespace gamesweep::jobs
