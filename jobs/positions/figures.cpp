#include "jobs/positions/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "jobs/positions/columns.hpp"
#include "jobs/table/outcomes.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t whole_side = 200;

// Empty for a partisan game.
std::span<const std::int64_t> grundy_values(const Table& table) {
  const std::optional<std::size_t> column = table.find(grundy_column_of(table));
  return column ? table.integers(*column) : std::span<const std::int64_t>{};
}

// Who wins each row, by its `outcome` or its `class`.
std::function<Mark(std::size_t row)> winner_marks(const Table& table) {
  return [&table, column = outcome_columns_of(table).at(0)](std::size_t row) {
    return outcome_mark(table.text(row, column));
  };
}

Figure heat_figure(const GrundyGrid& grid, HeatMap map) {
  constexpr std::size_t most_linked = 10'000;
  if (map.exact && !grid.table_rows.empty() && map.values.size() <= most_linked) {
    for (const std::int64_t row : map.rows.values) {
      for (const std::int64_t col : map.cols.values)
        map.table_rows.push_back(
            grid.table_rows[grid.rows.place_of(row) * grid.cols.values.size() + grid.cols.place_of(col)]);
    }
  }
  map.quantity = (map.exact ? "" : "mean ") + grid.quantity;
  return {.title = grid.subject.title,
          .caption = fmt::format("{} by {} {}s", grid.rows.values.size(), grid.cols.values.size(),
                                 grid.subject.noun),
          .content = std::move(map)};
}

// Nothing if they are so many that a plot would be solid.
std::optional<std::vector<Point>> sparse_cold_cells(const GrundyGrid& grid) {
  const std::size_t most = 4 * (grid.rows.values.size() + grid.cols.values.size());
  std::vector<Point> cold;
  for (std::size_t row = 0; row < grid.rows.values.size() && cold.size() <= most; ++row) {
    for (std::size_t col = 0; col < grid.cols.values.size(); ++col) {
      if (grid.value(row, col) == 0)
        cold.push_back(
            {static_cast<double>(grid.cols.values[col]), static_cast<double>(grid.rows.values[row])});
    }
  }
  return cold.empty() || cold.size() > most ? std::nullopt : std::optional(std::move(cold));
}

Figure route_figure(const Table& table, const RowList& rows, const std::string& title, std::string_view key,
                    std::optional<std::size_t> focus) {
  const auto keys = table.integers(table.index(key));
  const std::span<const std::int64_t> values = grundy_values(table);
  const auto mark_of = winner_marks(table);
  // A counterexample comes with the positions just before it.
  const auto first =
      std::ranges::find_if(rows, [&](std::size_t row) { return !focus || keys[*focus] - keys[row] <= 20; });
  Route route{.origin = keys[*first]};
  if (focus) route.ringed = keys[*focus];
  for (auto row = first; row != rows.end(); ++row) {
    const std::int64_t place = keys[*row] - route.origin;
    if (place < 0 || place >= (focus ? 40 : longest_route)) break;
    route.marks.resize(place, Mark::blank);
    route.table_rows.resize(place, no_row);
    route.table_rows.push_back(*row);
    route.marks.push_back(mark_of(*row));
    if (values.empty()) continue;
    route.numbers.resize(place);
    route.numbers.push_back(values[*row]);
  }
  const std::int64_t last = route.origin + std::ssize(route.marks) - 1;
  Figure figure{title, fmt::format("{} {} to {}", key, route.origin, last), std::move(route)};
  if (!focus && last < keys[rows.back()])
    figure.add_to_caption(fmt::format("of those up to {}", keys[rows.back()]));
  return figure;
}

}  // namespace

std::string grundy_quantity(const Table& table) {
  return table.find("misere") ? "misère Grundy value" : "Grundy value";
}

void add_grundy_plot(const Table& table, const Subject& subject, std::string_view key, std::size_t count,
                     const std::function<Point(std::size_t)>& point, Figures& figures) {
  if (std::cmp_less_equal(count, longest_route) || !figures.request().graphical) return;
  figures.add(grundy_quantity(table) + "s", [&] {
    const std::size_t stride = (count / 50'000) | 1U;  // Odd, so as to keep both parities.
    std::vector<Point> points;
    for (std::size_t place = 0; place < count; place += stride) {
      if (const Point each = point(place); each.y >= 0) points.push_back(each);
    }
    return Figure{subject.title, stride > 1 ? fmt::format("one {} in {}", subject.noun, stride) : "",
                  Plot{std::string(key), grundy_quantity(table), {{"", std::move(points)}}}};
  });
}

void draw_position_line(const Table& table, const RowList& rows, const Subject& subject, std::string_view key,
                        std::string_view gallery, Figures& figures) {
  const std::optional<std::size_t> focus = figures.request().focus;
  figures.add(gallery, [&] { return route_figure(table, rows, subject.title, key, focus); });
  const std::span<const std::int64_t> values = grundy_values(table);
  if (values.empty() || focus) return;
  const auto keys = table.integers(table.index(key));
  const auto point = [&](std::size_t place) {
    return Point{static_cast<double>(keys[rows[place]]), static_cast<double>(values[rows[place]])};
  };
  add_grundy_plot(table, subject, key, rows.size(), point, figures);
}

Figure cold_figure(const std::string& title, std::vector<Point> cold, const std::string& down,
                   const std::string& across) {
  return {
      .title = title + ": cold cells",
      .caption = "where the second player wins",
      .content = Plot{.x_name = across, .y_name = down, .series = {{"", std::move(cold)}}, .as_board = true}};
}

void draw_grundy_grid(const GrundyGrid& grid, Figures& figures) {
  const std::size_t numbered_side = figures.request().numbered_side;
  const bool large = std::max(grid.rows.values.size(), grid.cols.values.size()) > numbered_side;
  figures.add(grid.quantity + "s", [&] {
    Figure figure = heat_figure(grid, heat_map_window(grid.rows, grid.cols, grid.value, numbered_side));
    if (large) figure.caption.insert(0, "the corner of ");
    return figure;
  });
  if (!large || !figures.request().graphical) return;
  figures.add(grid.quantity + "s", [&] {
    return heat_figure(grid, heat_map_whole(grid.rows, grid.cols, grid.value, whole_side));
  });
  if (auto cold = sparse_cold_cells(grid))
    figures.add(grid.quantity + "s", [&] {
      return cold_figure(grid.subject.title, std::move(*cold), grid.rows.name, grid.cols.name);
    });
}

void draw_position_grid(const Table& table, const RowList& rows, const Subject& subject,
                        const std::string& down, const std::string& across, Figures& figures) {
  GrundyGrid grid{subject, grundy_quantity(table), axis_of(table, rows, down), axis_of(table, rows, across)};
  const std::size_t width = grid.cols.values.size();
  const auto downs = table.integers(table.index(down));
  const auto acrosses = table.integers(table.index(across));
  const std::span<const std::int64_t> values = grundy_values(table);
  const auto mark_of = winner_marks(table);
  const auto unfit = [&](std::size_t row) {
    return values[row] < 0 ? mark_of(row) != Mark::unknown : values[row] > 999'999;
  };
  // A heat map would show a square that was not swept, or that a theorem decided, as unknown. Nor has it room
  // for a rook's huge values.
  if (values.empty() || rows.size() != grid.rows.values.size() * width || std::ranges::any_of(rows, unfit)) {
    if (figures.request().focus) return;
    return figures.add("Outcomes", [&] {
      Figure figure = overview_figure(table, rows, down, across, mark_of);
      figure.title = subject.title;
      return figure;
    });
  }
  grid.table_rows.resize(rows.size());
  for (const std::size_t row : rows)
    grid.table_rows[grid.rows.place_of(downs[row]) * width + grid.cols.place_of(acrosses[row])] = row;
  grid.value = [&](std::size_t row, std::size_t col) {
    const std::int64_t value = values[grid.table_rows[row * width + col]];
    return value < 0 ? std::nan("") : static_cast<double>(value);
  };
  const std::optional<std::size_t> focus = figures.request().focus;
  if (!focus) return draw_grundy_grid(grid, figures);
  figures.add(grid.quantity + "s", [&] {
    const GridPlace place{grid.rows.place_of(downs[*focus]), grid.cols.place_of(acrosses[*focus])};
    Figure figure = heat_figure(grid, heat_map_window(grid.rows, grid.cols, grid.value, 12, place));
    figure.caption = fmt::format("at {},{}", downs[*focus], acrosses[*focus]);
    return figure;
  });
}

}  // namespace gamesweep::jobs
