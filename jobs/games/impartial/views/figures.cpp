#include <algorithm>

#include "jobs/games/impartial/views/parts.hpp"
#include "jobs/games/impartial/views/views.hpp"
#include "jobs/positions/match.hpp"
#include "jobs/positions/value_figures.hpp"

namespace gamesweep::jobs {
namespace {

std::optional<std::string_view> first_column_of(const Table& table,
                                                std::initializer_list<std::string_view> names) {
  const auto* found =
      std::ranges::find_if(names, [&](std::string_view name) { return table.find(name).has_value(); });
  return found == names.end() ? std::nullopt : std::optional(*found);
}

void add_period_plot(std::string title, Plot plot, Figures& figures) {
  std::size_t points = 0;
  for (const Series& series : plot.series) points = std::max(points, series.points.size());
  if (points < 2) return;
  figures.add("Periods", [&] { return Figure{.title = std::move(title), .content = std::move(plot)}; });
}

void draw_periods(const Table& table, Figures& figures) {
  const RowList rows = group_rows(table, {}).front();
  const std::optional<std::string_view> size = first_column_of(table, {"largest_move", "row"});
  if (!size) {
    return add_period_plot(
        "Period against preperiod",
        {"preperiod", "period", {{"", points_of(table, rows, "preperiod", "period")}}, true}, figures);
  }
  for (const std::string prefix : {"", "grundy_"}) {
    if (!table.find(prefix + "period")) continue;
    Plot plot{std::string(*size), "length"};
    for (const std::string& name : {prefix + "period", prefix + "preperiod"})
      plot.series.push_back({name, points_of(table, rows, *size, name)});
    const char* title = *size == "row"       ? "Additive periods"
                        : table.find("left") ? "Periods of the classes"
                        : prefix.empty()     ? "Periods of wins and losses"
                                             : "Periods of Grundy values";
    add_period_plot(title, std::move(plot), figures);
  }
}

void draw_record_periods(const Table& table, Figures& figures) {
  Plot plot{.x_name = "largest_move", .y_name = "longest_period", .log_y = true};
  for (const RowList& rows : group_rows(table, {table.index("values")})) {
    plot.series.push_back(
        {to_text(table.at(rows[0], "values")), points_of(table, rows, plot.x_name, plot.y_name)});
  }
  add_period_plot("Longest periods", std::move(plot), figures);
}

void draw_impartial_cost(const Table& table, Figures& figures) {
  const auto size = first_column_of(
      table, {"heap", "max_heap", "loops", "max_loops", "largest_move", "twigs", "row", "rows"});
  // The times of trivial jobs are noise.
  const auto is_slow = [](double seconds) { return seconds >= 0.01; };
  if (!size || std::ranges::none_of(table.reals(table.index("seconds")), is_slow)) return;
  const auto sizes = table.integers(table.index(*size));
  add_cost_plots(
      table, std::string(*size), [&](std::size_t row) { return static_cast<double>(sizes[row]); }, figures);
}

void draw_impartial(const Table& table, const std::vector<Array>& arrays, Figures& figures) {
  if (table.find("col")) draw_squares(table, figures);
  if (table.find("heaps")) draw_nim_heaps(table, figures);
  if (table.find("cols")) draw_grundy_tables(table, arrays, figures);
  if (const auto size = first_column_of(table, {"heap", "loops"})) draw_heaps(table, *size, figures);
  draw_values(table, figures);
  if (figures.request().graphical && !figures.request().focus) {
    if (table.find("pair")) draw_cold_pairs(table, figures);
    if (table.find("period")) draw_periods(table, figures);
    if (table.find("longest_period")) draw_record_periods(table, figures);
  }
  if (table.find("block")) draw_periodic_routes(table, figures);
  if (table.find("max_heap")) draw_stored_sequences(table, arrays, figures);
  if (!figures.request().focus) draw_impartial_cost(table, figures);
  figures.name_rules(table.find("misere") ? "misère play" : "normal play");
}

}  // namespace

const Array* dataset_of(const Table& table, std::size_t row, const std::vector<Array>& arrays,
                        std::size_t dimensions) {
  const auto found = std::ranges::find(arrays, table.text(row, table.index("dataset")), &Array::name);
  const bool usable =
      found != arrays.end() && found->shape.size() == dimensions && std::ranges::count(found->shape, 0U) == 0;
  return usable ? &*found : nullptr;
}

std::int64_t entry_of(const Array& array, std::size_t place) {
  return std::visit([place](const auto& values) -> std::int64_t { return values.at(place); }, array.values);
}

std::vector<Point> points_of(const Table& table, const RowList& rows, std::string_view x,
                             std::string_view y) {
  const auto xs = table.integers(table.index(x));
  const auto ys = table.integers(table.index(y));
  std::vector<Point> points;
  for (const std::size_t row : rows) {
    if (xs[row] == Table::empty_integer || ys[row] == Table::empty_integer) continue;
    points.push_back({static_cast<double>(xs[row]), static_cast<double>(ys[row])});
  }
  return points;
}

Game with_views(Game game) {
  game.draw = draw_impartial;
  return with_play(std::move(game));
}

}  // namespace gamesweep::jobs
