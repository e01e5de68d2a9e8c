#include "jobs/positions/value_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "jobs/positions/columns.hpp"
#include "jobs/table/game_values.hpp"
#include "jobs/table/outcomes.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"
#include "solver/values/value.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t longest_title_entry = 40;

bool key_varies(const Table& table, std::size_t column) {
  for (std::size_t row = 1; row < table.size(); ++row) {
    if (table.at(row, column) != table.at(0, column)) return true;
  }
  return false;
}

// A board's `shape` only repeats its extents.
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

// Rows that differ in their axes alone. If there is one axis, they are sorted by it.
struct Family {
  RowList rows;
  std::vector<std::string> axes;
  std::string title;
};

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

// Of the first `side` entries of each axis.
Figure temperature_map(const Table& table, const Family& family, std::size_t side) {
  const bool is_line = family.axes.size() == 1;
  HeatMap map{.rows = is_line ? Axis{"", {0}} : axis_of(table, family.rows, family.axes[0]),
              .cols = axis_of(table, family.rows, family.axes.back()),
              .quantity = "temperature",
              .of_temperatures = true};
  const bool is_cut = std::max(map.rows.values.size(), map.cols.values.size()) > side;
  for (Axis* axis : {&map.rows, &map.cols}) axis->values.resize(std::min(axis->values.size(), side));
  const std::size_t height = map.rows.values.size();
  const std::size_t width = map.cols.values.size();
  map.values.resize(height * width, std::nan(""));
  map.table_rows.resize(height * width, no_row);
  const auto downs = table.integers(table.index(family.axes[0]));
  const auto acrosses = table.integers(table.index(family.axes.back()));
  const auto temperatures = table.reals(table.index("temperature"));
  for (const std::size_t row : family.rows) {
    const GridPlace place{is_line ? 0 : map.rows.place_of(downs[row]), map.cols.place_of(acrosses[row])};
    if (place.row >= height || place.col >= width) continue;
    map.values[place.row * width + place.col] = temperatures[row];
    map.table_rows[place.row * width + place.col] = row;
  }
  const std::string kept = is_line ? std::to_string(width) : fmt::format("{} by {}", height, width);
  return {family.title, is_cut ? "only the first " + kept : "", std::move(map)};
}

Figure temperature_plot(const Table& table, const Family& family) {
  const auto keys = table.integers(table.index(family.axes[0]));
  const auto temperatures = table.reals(table.index("temperature"));
  std::vector<Point> points;
  for (const std::size_t row : family.rows) {
    if (!std::isnan(temperatures[row])) points.push_back({static_cast<double>(keys[row]), temperatures[row]});
  }
  return {family.title, "", Plot{family.axes[0], "temperature", {{"", std::move(points)}}}};
}

void draw_temperatures(const Table& table, Figures& figures) {
  constexpr std::string_view heading = "Temperatures";
  constexpr std::size_t largest_side = 100;
  const std::size_t side = figures.request().numbered_side;
  for (const Family& family : families_of(table, figures)) {
    figures.add(heading, [&] { return temperature_map(table, family, side); });
    const auto is_long = [&](const std::string& axis) {
      return axis_of(table, family.rows, axis).values.size() > side;
    };
    if (!figures.request().graphical || std::ranges::none_of(family.axes, is_long)) continue;
    figures.add(heading, [&] {
      return family.axes.size() == 1 ? temperature_plot(table, family)
                                     : temperature_map(table, family, largest_side);
    });
  }
}

// The rows that share each value, with the hottest value first. In a larger table, those with nothing but a
// mast are left out.
std::vector<RowList> rows_by_heat(const Table& table, std::size_t column) {
  const auto temperatures = table.reals(table.index("temperature"));
  std::vector<RowList> groups = group_rows(table, {column});
  std::erase_if(groups, [&](const RowList& rows) {
    return table.text(rows[0], column).empty() || (table.size() > 1 && temperatures[rows[0]] <= 0);
  });
  // An empty temperature is one that no real number holds exactly.
  std::ranges::stable_sort(groups, std::greater(),
                           [&](const RowList& rows) { return std::fmax(temperatures[rows[0]], 0); });
  return groups;
}

void draw_thermographs(const Table& table, std::size_t column, Figures& figures) {
  const std::optional<std::size_t> focus = figures.request().focus;
  if (focus && table.text(*focus, column).empty()) return;
  std::vector<RowList> groups = focus ? std::vector<RowList>(1, {*focus}) : rows_by_heat(table, column);
  if (const std::size_t most = figures.request().graphical ? 24 : 6; groups.size() > most) {
    figures.note(fmt::format("Only the {} hottest of {} have a thermograph. Choose others with --where.",
                             most, counted(groups.size(), "hot value")));
    groups.resize(most);
  }
  std::vector<std::size_t> keys = independent_keys(table);
  if (table.size() > 1) std::erase_if(keys, [&](std::size_t key) { return !key_varies(table, key); });
  MemoryPool memory(std::size_t{1} << 30U);
  Budget unlimited;
  const values::Calculator calculator(memory, unlimited);
  for (const RowList& rows : groups) {
    figures.add("Thermographs", [&] {
      const std::string_view value = table.text(rows[0], column);
      Figure figure = thermograph_figure(value, calculator.read(value).thermograph());
      const std::string position = keys_title(table, rows[0], keys);
      const std::string others = rows.size() > 1 ? " and " + counted(rows.size() - 1, "other row") : "";
      if (!position.empty()) figure.caption.insert(0, position + others + ": ");
      return figure;
    });
  }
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

}  // namespace

void draw_positions(const Table& table, const std::vector<Array>& /*arrays*/, Figures& figures) {
  // Of one row, a view shows only the first figure.
  if (!figures.request().focus || !game_value_column(table.columns())) draw_winners(table, figures);
  draw_values(table, figures);
}

void draw_values(const Table& table, Figures& figures) {
  const std::optional<std::size_t> column = game_value_column(table.columns());
  if (!column) return;
  if (!figures.request().focus) draw_temperatures(table, figures);
  draw_thermographs(table, *column, figures);
}

Figure thermograph_figure(std::string_view value, const values::Thermograph& thermograph) {
  ThermographFigure drawn;
  for (const values::Player player : values::both_players) {
    for (const auto& [temperature, number] : thermograph.walls[index(player)]) {
      // Far from zero, a double could not tell the walls apart.
      const Point at{(number - thermograph.mean()).nearest_double(), temperature.nearest_double()};
      drawn.walls[index(player)].push_back({at, number.text(), temperature.text()});
    }
  }
  return {shortened(value, longest_title_entry),
          fmt::format("mean {}, temperature {}", thermograph.mean().text(), thermograph.temperature.text()),
          std::move(drawn)};
}

}  // namespace gamesweep::jobs
