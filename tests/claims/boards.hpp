#pragma once

#include "jobs/table/status.hpp"

namespace gamesweep::jobs {

inline std::vector<Column> board_columns() {
  return {{"shape", ColumnType::text, ColumnRole::key},
          {"rows", ColumnType::integer, ColumnRole::key},
          {"cols", ColumnType::integer, ColumnRole::key},
          {"outcome", ColumnType::category, ColumnRole::answer, "", {"unknown", "first", "second", "draw"}},
          {"game_length"},
          status_column(),
          seconds_column()};
}

}  // namespace gamesweep::jobs
