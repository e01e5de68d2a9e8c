#pragma once

#include <optional>
#include <vector>

#include "jobs/game/game.hpp"

// What users see of `cols: all`: a row for each class of boards and starts.
namespace gamesweep::jobs {

// Those of the jobs, and then those that only this table has.
std::vector<Column> every_zigzag_column();

// Nothing if the jobs are not those of `cols: all`.
std::optional<Table> class_table(const Table& jobs);

}  // namespace gamesweep::jobs
