#include "jobs/games/zigzag/board_reader.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "jobs/games/zigzag/drawn_map.hpp"
#include "jobs/input/graph/edge_list.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {
namespace {

using BoardVisitor = std::function<void(GivenBoard)>;

constexpr std::size_t max_dimensions = 20;
constexpr std::size_t max_map_bytes = 4 * max_board_cells;

void visit_grids(const ZigzagKeys& keys, const DrawnMap& map, std::size_t among, const BoardVisitor& visit) {
  for (const std::size_t grid : keys["grid"].choices(as_strings(zigzag::grid_names))) {
    visit({BoardSpec({map.shape, static_cast<zigzag::Grid>(grid), map.holes}), map.goals, map.starts, among});
  }
}

// For each shape, its entries: `[3, [3, 5]]` has one list of them, and `[3x3, 3x5x5]` has two.
std::vector<std::vector<Setting>> shape_entries(const Setting& shape) {
  const std::vector<Setting> items = shape.items();
  const auto is_product = [](const Setting& item) {
    return item.is_scalar() && item.text().find_first_of("xX") != std::string::npos;
  };
  if (std::ranges::none_of(items, is_product)) return {items};
  std::vector<std::vector<Setting>> shapes;
  for (const Setting& item : items) {
    if (!is_product(item)) item.fail("write shapes as in `[3x3, 3x3x5]`, or extents as in `[3, 3, [3, 5]]`");
    std::string text = lower_case(item.text());
    std::ranges::replace(text, 'x', ',');
    shapes.push_back(Setting::make_scalar(text, item.place()).named(shape.key(), item.place()).items());
  }
  return shapes;
}

void visit_lattices(const ZigzagKeys& keys, const std::vector<Setting>& entries, const BoardVisitor& visit) {
  if (entries.size() > max_dimensions) {
    entries.front().fail("a board has at most " + std::to_string(max_dimensions) + " dimensions");
  }
  std::vector<Integers> extents;
  std::size_t shapes = 1;
  std::size_t most_cells = 1;
  for (const Setting& entry : entries) {
    extents.push_back(entry.integers(1, max_board_cells));
    shapes *= extents.back().size();
    most_cells *= static_cast<std::size_t>(extents.back().back());
    if (most_cells > max_board_cells)
      entry.fail("a board has at most " + std::to_string(max_board_cells) + " cells");
  }
  for (std::size_t number = 0; number < shapes; ++number) {
    zigzag::Shape shape(extents.size());
    for (std::size_t axis = extents.size(), rest = number; axis-- > 0; rest /= extents[axis].size()) {
      shape[axis] = static_cast<int>(extents[axis][rest % extents[axis].size()]);
    }
    visit_grids(keys, {shape}, shapes, visit);
  }
}

BoardSpec graph_of_file(const Setting& source) {
  const EdgeList list = read_edge_list(source.file());
  if (list.vertices.size() > max_board_cells) {
    source.fail("a graph has at most " + std::to_string(max_board_cells) + " vertices");
  }
  std::vector<std::string> names;
  names.reserve(list.vertices.size());
  for (std::size_t vertex = 0; vertex < list.vertices.size(); ++vertex)
    names.emplace_back(list.vertices[vertex]);
  std::vector<zigzag::Edge> edges;
  edges.reserve(list.edges.size());
  for (const auto& [from, to] : list.edges) edges.emplace_back(zigzag::cell_at(from), zigzag::cell_at(to));
  return {names, std::move(edges)};
}

// The text of the map that the value draws or names; nothing if it names an edge list.
std::optional<std::string> map_text(const Setting& source) {
  const std::string& text = source.text();
  if (is_drawn_map(text) || text.find('\n') != std::string::npos) return text;
  const std::filesystem::path file = source.file();
  if (std::filesystem::file_size(file) > max_map_bytes) return std::nullopt;
  std::string content = read_text_file(file, max_map_bytes);
  // A row of dots is no edge: such a file is a map with a slip in it, and should be reported as one.
  const bool has_dots = content.starts_with("..") || content.find("\n..") != std::string::npos ||
                        content.find(". . .") != std::string::npos;
  return is_drawn_map(content) || has_dots ? std::optional(std::move(content)) : std::nullopt;
}

void visit_given_board(const ZigzagKeys& keys, const Setting& source, const BoardVisitor& visit) {
  if (const std::optional<std::string> text = map_text(source)) {
    visit_grids(keys, read_drawn_map(*text, source), 1, visit);
    return;
  }
  if (keys.given().has("grid")) keys["grid"].fail("a graph has its own edges: leave `grid` out");
  visit({graph_of_file(source)});
}

}  // namespace

void read_boards(const ZigzagKeys& keys, const BoardVisitor& visit) {
  const Parameters& given = keys.given();
  for (const char* side : {"rows", "cols"}) {
    given.exclude(side, "shape");
    given.exclude(side, "board");
  }
  given.exclude("shape", "board");
  if (given.has("board")) {
    const Setting boards = keys["board"];
    for (const Setting& board : boards.is_list() ? boards.items() : std::vector{boards}) {
      visit_given_board(keys, board, visit);
    }
  } else if (given.has("shape")) {
    for (const auto& entries : shape_entries(keys["shape"])) visit_lattices(keys, entries, visit);
  } else if (given.has("rows") || given.has("cols") || given.has("preset")) {
    visit_lattices(keys, {keys["rows"], keys["cols"]}, visit);
  } else {
    given.fail("no board: give `rows` and `cols`, or `shape`, `board` or `preset`");
  }
}

}  // namespace gamesweep::jobs
