#include "jobs/game/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

// Equal exactly when the entries are. Keys are never real numbers.
std::int64_t entry_code(const Table& table, std::size_t row, std::size_t column) {
  const bool integer = table.columns()[column].type == ColumnType::integer;
  return integer ? table.integers(column)[row] : table.codes(column)[row];
}

Axis thinned(const Axis& axis, std::size_t step, std::size_t most, std::size_t first = 0) {
  Axis result{axis.name};
  for (std::size_t i = first; i < axis.values.size() && result.values.size() < most; i += step) {
    result.values.push_back(axis.values[i]);
  }
  return result;
}

void extend(Axis& axis, std::int64_t value) {
  if (axis.values.empty() || axis.values.back() != value) axis.values.push_back(value);
}

void sort_values(Axis& axis) {
  std::ranges::sort(axis.values);
  axis.values.erase(std::unique(axis.values.begin(), axis.values.end()), axis.values.end());
}

struct Mean {
  double sum = 0;
  double count = 0;

  void add(double value) {
    if (std::isnan(value)) return;
    sum += value;
    ++count;
  }
  [[nodiscard]] double value() const { return count > 0 ? sum / count : std::nan(""); }
};

struct CostAtSize {
  double most = 0;
  Mean mean;
  double most_unfinished = 0;
};

Plot cost_plot(const Table& table, std::size_t column, const std::string& size_name,
               const std::function<double(std::size_t)>& size_of) {
  const bool real = table.columns()[column].type == ColumnType::real;
  std::map<double, CostAtSize> costs;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const double cost = real ? table.reals(column)[row] : static_cast<double>(table.integers(column)[row]);
    if (!(cost >= 0) || size_of(row) < 0) continue;
    CostAtSize& at_size = costs[size_of(row)];
    if (status_of(table, row) == Status::solved) {
      at_size.most = std::max(at_size.most, cost);
      at_size.mean.add(cost);
    } else {
      at_size.most_unfinished = std::max(at_size.most_unfinished, cost);
    }
  }
  Plot plot{
      size_name, table.columns()[column].name, {{"costliest job"}, {"mean"}, {"unfinished so far"}}, true};
  for (const auto& [size, cost] : costs) {
    if (cost.most > 0) plot.series[0].points.push_back({size, cost.most});
    if (cost.most > 0 && cost.mean.count > 1) plot.series[1].points.push_back({size, cost.mean.value()});
    if (cost.most_unfinished > 0) plot.series[2].points.push_back({size, cost.most_unfinished});
  }
  return plot;
}

}  // namespace

std::vector<std::size_t> keys_except(const Table& table, const std::vector<std::string_view>& names) {
  std::vector<std::size_t> keys;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const Column& described = table.columns()[column];
    if (described.role == ColumnRole::key && std::ranges::count(names, described.name) == 0)
      keys.push_back(column);
  }
  return keys;
}

std::vector<RowList> group_rows(const Table& table, const std::vector<std::size_t>& columns) {
  std::vector<RowList> groups;
  Dictionary keys;
  std::size_t group = 0;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const auto as_before = [&](std::size_t column) {
      return entry_code(table, row, column) == entry_code(table, row - 1, column);
    };
    if (row == 0 || !std::ranges::all_of(columns, as_before)) {
      std::string key;
      for (const std::size_t column : columns) key += std::to_string(entry_code(table, row, column)) + ' ';
      group = static_cast<std::size_t>(keys.add(key));
      if (group == groups.size()) groups.emplace_back();
    }
    groups[group].push_back(row);
  }
  return groups;
}

std::vector<RowList> focused_groups(const Table& table, const std::vector<std::size_t>& columns,
                                    const Figures& figures) {
  std::vector<RowList> groups = group_rows(table, columns);
  if (const auto focus = figures.request().focus) {
    std::erase_if(groups, [&](const RowList& rows) { return !std::ranges::binary_search(rows, *focus); });
  }
  return groups;
}

Axis axis_of(const Table& table, const RowList& rows, std::string_view column) {
  Axis axis{std::string(column)};
  const auto entries = table.integers(table.index(column));
  for (const std::size_t row : rows) extend(axis, entries[row]);
  sort_values(axis);
  return axis;
}

Figure overview_figure(const std::vector<OverviewEntry>& entries, std::string down, std::string across) {
  constexpr std::size_t most_boxes = 2500;
  Axis all_rows{std::move(down)};
  Axis all_cols{std::move(across)};
  for (const OverviewEntry& entry : entries) {
    extend(all_rows, entry.down);
    extend(all_cols, entry.across);
  }
  sort_values(all_rows);
  sort_values(all_cols);
  Overview overview;
  overview.rows = thinned(all_rows, 1, std::max<std::size_t>(50, most_boxes / all_cols.values.size()));
  overview.cols = thinned(all_cols, 1, most_boxes / overview.rows.values.size());
  const std::size_t height = overview.rows.values.size();
  const std::size_t width = overview.cols.values.size();
  overview.tallies.resize(height * width);
  overview.table_rows.resize(height * width, no_row);
  for (const OverviewEntry& entry : entries) {
    const std::size_t y = overview.rows.place_of(entry.down);
    const std::size_t x = overview.cols.place_of(entry.across);
    if (y >= height || x >= width) continue;
    ++overview.tallies[y * width + x][index(entry.mark)];
    overview.table_rows[y * width + x] = std::min(overview.table_rows[y * width + x], entry.row);
  }
  const bool cut = height < all_rows.values.size() || width < all_cols.values.size();
  return {.title = "Outcomes",
          .caption = cut ? fmt::format("only the first {} by {}", height, width) : "",
          .content = std::move(overview)};
}

Figure overview_figure(const Table& table, const RowList& rows, std::string_view down,
                       std::string_view across, const std::function<Mark(std::size_t)>& mark_of) {
  const auto downs = table.integers(table.index(down));
  const auto acrosses = table.integers(table.index(across));
  std::vector<OverviewEntry> entries;
  entries.reserve(rows.size());
  for (const std::size_t row : rows) entries.push_back({row, downs[row], acrosses[row], mark_of(row)});
  return overview_figure(entries, std::string(down), std::string(across));
}

HeatMap heat_map_window(const Axis& rows, const Axis& cols, const GridValue& value, std::size_t side,
                        std::optional<GridPlace> ringed) {
  const auto start = [side](std::size_t place) { return place < side ? 0 : place - side / 2; };
  const GridPlace first = ringed ? GridPlace{start(ringed->row), start(ringed->col)} : GridPlace{};
  const auto shifted = [&](std::size_t row, std::size_t col) {
    return value(first.row + row, first.col + col);
  };
  HeatMap map =
      heat_map_whole(thinned(rows, 1, side, first.row), thinned(cols, 1, side, first.col), shifted, side);
  if (ringed) map.ringed = {ringed->row - first.row, ringed->col - first.col};
  return map;
}

HeatMap heat_map_whole(const Axis& rows, const Axis& cols, const GridValue& value, std::size_t side) {
  // Grundy tables tend to repeat at powers of two, and blocks of another size would show false stripes.
  const std::size_t block_height = std::bit_ceil((rows.values.size() + side - 1) / side);
  const std::size_t block_width = std::bit_ceil((cols.values.size() + side - 1) / side);
  HeatMap map{.rows = thinned(rows, block_height, side),
              .cols = thinned(cols, block_width, side),
              .exact = block_height * block_width == 1};
  std::vector<Mean> means(map.rows.values.size() * map.cols.values.size());
  for (std::size_t row = 0; row < rows.values.size(); ++row) {
    for (std::size_t col = 0; col < cols.values.size(); ++col) {
      means[row / block_height * map.cols.values.size() + col / block_width].add(value(row, col));
    }
  }
  for (const Mean& mean : means) map.values.push_back(mean.value());
  return map;
}

void add_cost_plots(const Table& table, const std::string& size_name,
                    const std::function<double(std::size_t)>& size_of, Figures& figures) {
  if (!figures.request().graphical) return;
  for (const auto& [name, title] : {std::pair{"seconds", "Time"}, std::pair{"nodes", "Nodes"}}) {
    const auto column = table.find(name);
    if (!column) continue;
    Plot plot = cost_plot(table, *column, size_name, size_of);
    if (plot.series[0].points.size() + plot.series[2].points.size() < 2) continue;
    Figure figure{.title = fmt::format("{} against {}", title, size_name), .content = std::move(plot)};
    figures.add("Cost", [&] { return std::move(figure); });
  }
}

}  // namespace gamesweep::jobs
