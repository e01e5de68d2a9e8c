#include "jobs/positions/families.hpp"

#include <algorithm>

#include "jobs/positions/columns.hpp"
#include "jobs/table/outcomes.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {

bool key_varies(const Table& table, std::size_t column) {
  for (std::size_t row = 1; row < table.size(); ++row) {
    if (table.at(row, column) != table.at(0, column)) return true;
  }
  return false;
}

std::vector<std::size_t> independent_keys(const Table& table) {
  const auto is_in_space = [](const std::string& shape) { return std::ranges::count(shape, 'x') > 2; };
  const auto shape = table.find("shape");
  const bool repeats = shape && table.find("cols") && table.columns()[*shape].type == ColumnType::text &&
                       std::ranges::none_of(table.dictionary(*shape), is_in_space);
  return repeats ? keys_except(table, {"shape"}) : keys_except(table, {});
}

std::string keys_title(const Table& table, std::size_t row, const std::vector<std::size_t>& keys) {
  std::string title;
  for (const std::size_t column : keys) {
    const std::string& name = table.columns()[column].name;
    const std::string entry = to_text(table.at(row, column));
    if (entry.empty()) continue;
    // A rule is known by the start of its fingerprint.
    title +=
        (title.empty() ? "" : ", ") +
        (name == "rule" ? "rule " + entry.substr(0, 8) : name + '=' + shortened(entry, longest_title_entry));
  }
  return title;
}

std::vector<Family> families_of(const Table& table, const Figures& figures) {
  std::vector<std::string> axes;
  std::vector<std::size_t> fixed;
  for (const std::size_t column : independent_keys(table)) {
    if (axes.size() < 2 && table.columns()[column].type == ColumnType::integer && key_varies(table, column))
      axes.push_back(table.columns()[column].name);
    else
      fixed.push_back(column);
  }
  std::vector<Family> families;
  if (axes.empty()) return families;
  for (RowList& rows : focused_groups(table, fixed, figures)) {
    // A board that is a graph has no extents.
    for (const std::string& axis : axes) {
      const auto keys = table.integers(table.index(axis));
      std::erase_if(rows, [&](std::size_t row) { return keys[row] == Table::empty_integer; });
    }
    if (rows.size() < 2) continue;  // A lone position is no picture.
    // A file may hold its rows in any order, as after a merge.
    const auto first_keys = table.integers(table.index(axes[0]));
    if (axes.size() == 1) std::ranges::sort(rows, {}, [&](std::size_t row) { return first_keys[row]; });
    std::string title = keys_title(table, rows[0], fixed);
    families.push_back({std::move(rows), axes, std::move(title)});
  }
  return families;
}

void draw_winners(const Table& table, Figures& figures) {
  if (outcome_columns_of(table).empty()) return;
  const bool has_grundy = table.find(grundy_column_of(table)).has_value();
  for (const Family& family : families_of(table, figures)) {
    const Subject subject{family.title, table.find("rule") ? "state" : "position"};
    if (family.axes.size() == 2) {
      draw_position_grid(table, family.rows, subject, family.axes[0], family.axes[1], figures);
    } else {
      draw_position_line(table, family.rows, subject, family.axes[0],
                         has_grundy ? grundy_quantity(table) + "s" : "Outcomes", figures);
    }
  }
}

}  // namespace gamesweep::jobs
