#include "jobs/games/custom/figures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/positions/figures.hpp"

namespace gamesweep::jobs {
namespace {

std::string rule_title(const Table& table, std::size_t row, const std::vector<std::size_t>& fixed) {
  std::string title = "rule " + std::string(table.text(row, table.index("rule")).substr(0, 8));
  for (const std::size_t column : fixed) {
    const std::string entry = to_text(table.at(row, column));
    if (table.columns()[column].name != "rule" && !entry.empty())
      title += fmt::format(", {}={}", table.columns()[column].name, entry);
  }
  return title;
}

}  // namespace

void draw_custom(const Table& table, const std::vector<Array>& /*arrays*/, Figures& figures) {
  const bool partisan = table.find("class").has_value();
  std::vector<std::size_t> axes;  // The first two variables that vary.
  std::vector<std::size_t> fixed;
  for (const std::size_t column : keys_except(table, {})) {
    const bool varies = table.columns()[column].type == ColumnType::integer &&
                        std::ranges::adjacent_find(table.integers(column), std::not_equal_to()) !=
                            table.integers(column).end();
    (varies && axes.size() < 2 ? axes : fixed).push_back(column);
  }
  if (axes.empty()) return;
  for (RowList& rows : focused_groups(table, fixed, figures)) {
    const Subject subject{rule_title(table, rows[0], fixed), "state"};
    const std::string& first = table.columns()[axes.front()].name;
    if (axes.size() == 2) {
      draw_position_grid(table, rows, subject, first, table.columns()[axes.back()].name, figures);
      continue;
    }
    // A file may hold its rows in any order, as after a merge.
    std::ranges::sort(rows, {},
                      [numbers = table.integers(axes.front())](std::size_t row) { return numbers[row]; });
    draw_position_line(table, rows, subject, first, partisan ? "Outcomes" : grundy_quantity(table) + "s",
                       figures);
  }
}

}  // namespace gamesweep::jobs
