#include <algorithm>
#include <numeric>

#include "jobs/games/impartial/views/parts.hpp"
#include "jobs/positions/columns.hpp"
#include "jobs/positions/figures.hpp"

namespace gamesweep::jobs {
namespace {

Axis counting_axis(std::string name, std::size_t count) {
  Axis axis{std::move(name), std::vector<std::int64_t>(count)};
  std::iota(axis.values.begin(), axis.values.end(), 0);
  return axis;
}

Subject piece_subject(const Table& table, std::size_t row) {
  return {with_convention(table, to_text(table.at(row, "piece"))), "square"};
}

}  // namespace

void draw_squares(const Table& table, Figures& figures) {
  for (const RowList& rows : focused_groups(table, {table.index("piece")}, figures))
    draw_position_grid(table, rows, piece_subject(table, rows[0]), "row", "col", figures);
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
    draw_position_grid(table, rows, {with_convention(table, std::move(title)), "position"}, down, across,
                       figures);
  }
}

void draw_grundy_tables(const Table& table, const std::vector<Array>& arrays, Figures& figures) {
  for (const RowList& rows : focused_groups(table, keys_except(table, {}), figures)) {
    const Array* array = dataset_of(table, rows[0], arrays, 2);
    if (array == nullptr || figures.count_if_full(grundy_quantity(table) + "s")) continue;
    const auto value = [array](std::size_t row, std::size_t col) {
      return static_cast<double>(entry_of(*array, row * array->shape[1] + col));
    };
    draw_grundy_grid({piece_subject(table, rows[0]), grundy_quantity(table),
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
