#include "jobs/games/boards/tiles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <utility>

#include "jobs/boards/drawn_map.hpp"
#include "jobs/games/boards/game_board.hpp"
#include "jobs/positions/columns.hpp"

namespace gamesweep::jobs {
namespace {

using placement::Tile;
// By their drawings, which are equal just for tiles that differ by a shift.
using TileSet = std::map<std::string, Tile>;

std::string drawing_of(const Tile& tile) {
  const auto [top, bottom] = std::ranges::minmax(tile, {}, [](const auto& cell) { return cell[0]; });
  const auto [first, last] = std::ranges::minmax(tile, {}, [](const auto& cell) { return cell[1]; });
  const boards::Shape shape{bottom[0] - top[0] + 1, last[1] - first[1] + 1};
  std::string marks(boards::cell_count(shape), '#');
  for (const auto& [row, col] : tile)
    marks[index(boards::cell_at(shape, {row - top[0], col - first[1]}))] = '.';
  return slashed_rows(marks, static_cast<std::size_t>(shape[1]));
}

Tile read_tile(const Setting& drawn) {
  check_map_survived_yaml(drawn, {});
  const DrawnMap map = read_drawn_map(drawn.text(), {}, false, drawn);
  if (map.marks.size() > most_game_cells)
    drawn.fail(fmt::format("a tile has at most {} cells, holes included", most_game_cells));
  Tile tile;
  for (const boards::Cell cell : map.cells_marked('.')) {
    const boards::Coordinates point = boards::coordinates(map.shape, cell);
    tile.push_back({point[0], point[1]});
  }
  if (tile.empty()) drawn.fail("the tile covers nothing: draw its cells as `.`, and the gaps as `#`");
  return tile;
}

// Of the turns and mirror images, the one with the fewest rows and then the earliest cells.
Tile standard_turn(const Tile& tile) {
  return std::ranges::max(placement::turned_every_way(tile), {}, [](const Tile& turned) {
    const std::string drawing = drawing_of(turned);
    return std::pair(-std::ranges::count(drawing, '/'), drawing);
  });
}

TileSet read_tiles(const Parameters& parameters, const std::string& key) {
  TileSet tiles;
  if (!parameters.has(key)) return tiles;
  for (const Setting& drawn : parameters[key].items()) {
    const Tile tile = key == "tiles" ? standard_turn(read_tile(drawn)) : read_tile(drawn);
    tiles.emplace(drawing_of(tile), tile);
  }
  return tiles;
}

// In chess notation the rows count upwards, so a tile is laid as it is drawn only if it is turned over too.
std::vector<Tile> tiles_of_player(const TileSet& shared, const TileSet& own, Notation notation) {
  std::vector<Tile> tiles;
  for (const auto& [drawing, tile] : own) {
    for (auto& [row, col] : tiles.emplace_back(tile)) row = notation == Notation::chess ? -row : row;
  }
  for (const auto& [drawing, tile] : shared)
    std::ranges::move(placement::turned_every_way(tile), std::back_inserter(tiles));
  return tiles;
}

}  // namespace

std::vector<Key> tile_keys() {
  return {
      {"tiles", "", "Tiles that both players may lay in every turn and mirror image, such as [\"../.#\"]"},
      {"left", "", "Tiles that Left may lay, only as they are drawn. They make the game partisan"},
      {"right", "", "The same for Right"}};
}

std::vector<Column> tile_columns() {
  return {key_column("tiles", ColumnType::text, "The tiles of both players, each in one of its turns"),
          key_column("left", ColumnType::text, "Left's own tiles"),
          key_column("right", ColumnType::text, "Right's own tiles")};
}

BoardRules read_tile_rules(const Parameters& parameters) {
  BoardRules rules{.is_partisan = parameters.has("left") || parameters.has("right")};
  if (!parameters.has("tiles") && !(parameters.has("left") && parameters.has("right")))
    parameters.fail("each player needs a tile: give `tiles` for both, or `left` and `right`");
  std::vector<TileSet> sets;
  for (const Column& column : tile_columns()) {
    std::string drawings;
    for (const auto& [drawing, tile] : sets.emplace_back(read_tiles(parameters, column.name)))
      append_word(drawings, drawing);
    if (drawings.empty()) continue;
    rules.key_columns.push_back(column);
    rules.key.emplace_back(std::move(drawings));
  }
  rules.moves = [sets](const placement::Field& field, Notation notation) {
    using enum boards::Grid;
    if (!sets[0].empty()) require_grid(field, {square}, "tiles that are turned");
    require_grid(field, {square, hex, hex_acute}, "tiles");
    return placement::tiling(
        field, {tiles_of_player(sets[0], sets[1], notation), tiles_of_player(sets[0], sets[2], notation)});
  };
  return rules;
}

void require_grid(const placement::Field& field, const std::vector<boards::Grid>& grids,
                  std::string_view what) {
  if (!field.lattice)
    throw std::invalid_argument(fmt::format("{} need rows and columns, and a graph has none", what));
  if (field.lattice->shape.size() != 2)
    throw std::invalid_argument(fmt::format("{} need a board of two dimensions", what));
  if (std::ranges::count(grids, field.lattice->grid) > 0) return;
  std::vector<std::string_view> names(grids.size());
  std::ranges::transform(grids, names.begin(), [](boards::Grid grid) { return name(grid); });
  throw std::invalid_argument(fmt::format("{} have no one meaning on the {} grid, but only on: {}", what,
                                          name(field.lattice->grid), fmt::join(names, ", ")));
}

}  // namespace gamesweep::jobs
