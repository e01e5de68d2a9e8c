#pragma once

#include <vector>

#include "jobs/game/parameters.hpp"
#include "jobs/games/boards/rules.hpp"

// The rules of `placement`, from its keys `tiles`, `left` and `right`.
namespace gamesweep::jobs {

std::vector<Key> tile_keys();
std::vector<Column> tile_columns();
// Throws ConfigError.
BoardRules read_tile_rules(const Parameters& parameters);

// Throws std::invalid_argument unless the field has rows and columns, and one of the grids. `what` is laid on
// it, as in "dominoes".
void require_grid(const placement::Field& field, const std::vector<boards::Grid>& grids,
                  std::string_view what);

}  // namespace gamesweep::jobs
