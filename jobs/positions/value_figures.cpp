#include "jobs/positions/value_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "jobs/positions/families.hpp"
#include "jobs/table/game_values.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"
#include "solver/values/value.hpp"

namespace gamesweep::jobs {
namespace {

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
  std::ranges::stable_sort(groups, std::greater(),
                           [&](const RowList& rows) { return temperatures[rows[0]]; });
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
