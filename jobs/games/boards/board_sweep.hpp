#pragma once

#include <memory>
#include <vector>

#include "jobs/game/parameters.hpp"
#include "jobs/games/boards/rules.hpp"

namespace gamesweep::jobs {

// One job for each board. Throws ConfigError.
std::unique_ptr<Sweep> plan_boards(const Parameters& parameters, BoardRules rules);

// All that its tables may have, but for those of misère play and of `values`.
std::vector<Column> every_board_column(const std::vector<Column>& rule_keys, bool is_partisan);

}  // namespace gamesweep::jobs
