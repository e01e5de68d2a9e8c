#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "jobs/games/impartial/views/parts.hpp"
#include "jobs/positions/columns.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t whole_side = 200;
constexpr std::string_view grundy_gallery = "Grundy values";

// The Grundy values of one piece, or of Nim by two of its heaps.
struct GrundyGrid {
  std::string piece;
  Axis rows;
  Axis cols;
  GridValue value;
  TableRows table_rows;  // Row by row; empty for a stored array.
};

Figure heat_figure(const GrundyGrid& grid, HeatMap map) {
  constexpr std::size_t most_linked = 10'000;
  if (map.exact && !grid.table_rows.empty() && map.values.size() <= most_linked) {
    for (const std::int64_t row : map.rows.values) {
      for (const std::int64_t col : map.cols.values)
        map.table_rows.push_back(
            grid.table_rows[grid.rows.place_of(row) * grid.cols.values.size() + grid.cols.place_of(col)]);
    }
  }
  map.quantity = map.exact ? "Grundy value" : "mean Grundy value";
  return {.title = grid.piece,
          .caption = fmt::format("{} by {} {}", grid.rows.values.size(), grid.cols.values.size(),
                                 grid.rows.name == "row" ? "squares" : "positions"),
          .content = std::move(map)};
}

Figure cold_figure(const std::string& piece, std::vector<Point> cold, const std::string& down = "row",
                   const std::string& across = "col") {
  return {
      .title = piece + ": cold cells",
      .caption = "where the second player wins",
      .content = Plot{.x_name = across, .y_name = down, .series = {{"", std::move(cold)}}, .as_board = true}};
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

void draw_grundy_grid(const GrundyGrid& grid, Figures& figures) {
  const std::size_t numbered_side = figures.request().numbered_side;
  const bool large = std::max(grid.rows.values.size(), grid.cols.values.size()) > numbered_side;
  figures.add(grundy_gallery, [&] {
    Figure figure = heat_figure(grid, heat_map_window(grid.rows, grid.cols, grid.value, numbered_side));
    if (large) figure.caption.insert(0, "the corner of ");
    return figure;
  });
  if (!large || !figures.request().graphical) return;
  figures.add(grundy_gallery, [&] {
    return heat_figure(grid, heat_map_whole(grid.rows, grid.cols, grid.value, whole_side));
  });
  if (auto cold = sparse_cold_cells(grid))
    figures.add(grundy_gallery,
                [&] { return cold_figure(grid.piece, std::move(*cold), grid.rows.name, grid.cols.name); });
}

Axis counting_axis(std::string name, std::size_t count) {
  Axis axis{std::move(name), std::vector<std::int64_t>(count)};
  std::iota(axis.values.begin(), axis.values.end(), 0);
  return axis;
}

void draw_position_grid(const Table& table, const RowList& rows, std::string title, const std::string& down,
                        const std::string& across, Figures& figures) {
  GrundyGrid grid{with_convention(table, std::move(title)), axis_of(table, rows, down),
                  axis_of(table, rows, across)};
  const std::size_t width = grid.cols.values.size();
  const auto downs = table.integers(table.index(down));
  const auto acrosses = table.integers(table.index(across));
  const auto values = table.integers(table.index(grundy_column_of(table)));
  const std::size_t outcomes = table.index("outcome");
  const auto mark_of = [&](std::size_t row) { return outcome_mark(table.text(row, outcomes)); };
  const auto unfit = [&](std::size_t row) {
    return values[row] < 0 ? mark_of(row) != Mark::unknown : values[row] > 999'999;
  };
  // A heat map would show a square that was not swept, or that a theorem decided, as unknown. Nor has it room
  // for a rook's huge values.
  if (rows.size() != grid.rows.values.size() * width || std::ranges::any_of(rows, unfit)) {
    if (figures.request().focus) return;
    return figures.add("Overview", [&] {
      Figure figure = overview_figure(table, rows, down, across, mark_of);
      figure.add_to_caption(grid.piece);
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
  figures.add(grundy_gallery, [&] {
    const GridPlace place{grid.rows.place_of(downs[*focus]), grid.cols.place_of(acrosses[*focus])};
    Figure figure = heat_figure(grid, heat_map_window(grid.rows, grid.cols, grid.value, 12, place));
    figure.caption = fmt::format("at {},{}", downs[*focus], acrosses[*focus]);
    return figure;
  });
}

}  // namespace

void draw_squares(const Table& table, Figures& figures) {
  for (const RowList& rows : focused_groups(table, {table.index("piece")}, figures))
    draw_position_grid(table, rows, to_text(table.at(rows[0], "piece")), "row", "col", figures);
}

// A grid of the last two heaps that vary, or of the one and its neighbour, for each size of the others.
void draw_nim_heaps(const Table& table, Figures& figures) {
  std::vector<std::string> heaps;
  while (table.find("heap_" + std::to_string(heaps.size() + 1)))
    heaps.push_back("heap_" + std::to_string(heaps.size() + 1));
  const auto sizes = [&](const std::string& heap) { return table.integers(table.index(heap)); };
  // Positions with fewer heaps than others, or with more than have columns, have no place in a grid.
  if (heaps.size() < 2 || heaps.size() >= 16 || table.size() < 2 || std::ranges::min(sizes(heaps.back())) < 0)
    return;
  std::vector<std::string> by_variety = heaps;
  std::ranges::stable_partition(by_variety, [&](const std::string& heap) {
    return std::ranges::min(sizes(heap)) == std::ranges::max(sizes(heap));
  });
  const std::string& down = by_variety.end()[-2];
  const std::string& across = by_variety.back();
  for (const RowList& rows : focused_groups(table, keys_except(table, {"heaps", down, across}), figures)) {
    std::string title = "Nim";
    for (const std::string& heap : heaps)
      append_word(title, heap == down || heap == across ? heap : std::to_string(sizes(heap)[rows[0]]));
    draw_position_grid(table, rows, std::move(title), down, across, figures);
  }
}

void draw_grundy_tables(const Table& table, const std::vector<Array>& arrays, Figures& figures) {
  for (const RowList& rows : focused_groups(table, keys_except(table, {}), figures)) {
    const Array* array = dataset_of(table, rows[0], arrays, 2);
    if (array == nullptr || figures.count_if_full(grundy_gallery)) continue;
    const auto value = [array](std::size_t row, std::size_t col) {
      return static_cast<double>(entry_of(*array, row * array->shape[1] + col));
    };
    draw_grundy_grid({with_convention(table, to_text(table.at(rows[0], "piece"))),
                      counting_axis("row", array->shape[0]), counting_axis("col", array->shape[1]), value},
                     figures);
  }
}

void draw_cold_pairs(const Table& table, Figures& figures) {
  const RowList rows = group_rows(table, {}).front();
  std::vector<Point> cold = points_of(table, rows, "lower", "upper");
  for (const Point mirrored : points_of(table, rows, "upper", "lower")) cold.push_back(mirrored);
  if (cold.size() > 2) figures.add("Cold cells", [&] { return cold_figure("queen", std::move(cold)); });
}

}  // namespace gamesweep::jobs
