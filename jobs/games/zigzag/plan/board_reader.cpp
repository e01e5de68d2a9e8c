#include "jobs/games/zigzag/plan/board_reader.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <utility>

#include "jobs/budget/memory_account.hpp"
#include "jobs/game/graph_keys.hpp"
#include "jobs/games/zigzag/plan/drawn_map.hpp"
#include "jobs/input/graph/fields.hpp"
#include "jobs/input/graph/graph_file.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {
namespace {

using BoardVisitor = std::function<void(GivenBoard)>;

constexpr std::size_t max_dimensions = 20;
constexpr std::size_t max_map_bytes = 4 * max_board_cells;

bool typed_chess_names(const ZigzagKeys& keys) {
  return std::ranges::any_of(std::array{"start", "path", "goals"}, [&](const char* key) {
    return keys.given().has(key) && keys[key].has_chess_names();
  });
}

std::optional<Notation> stated_notation(const ZigzagKeys& keys) {
  const std::size_t choice = keys["notation"].choice({"numbers", "chess", "auto"});
  return choice == 2 ? std::nullopt : std::optional(static_cast<Notation>(choice));
}

// A saved game draws its start like any visited cell. Each `#` beside the first move leads to the same
// position, so the most central is taken.
zigzag::Cell take_start(zigzag::Lattice& lattice, zigzag::Cell first_move, const Setting& source) {
  std::vector<zigzag::Cell> beside =
      make_lattice(lattice.shape, lattice.grid, {}, lattice.wrap).neighbours(first_move);
  std::erase_if(beside, [&](zigzag::Cell cell) { return !std::ranges::binary_search(lattice.holes, cell); });
  if (beside.empty()) {
    source.fail(
        "on the " + std::string(name(lattice.grid)) +
        " grid, no `#` is left beside the first move for the game to have started on. For Rastros, add "
        "`grid: king` and `stuck: loses`");
  }
  const zigzag::Cell start = std::ranges::min(beside, {}, [&](zigzag::Cell cell) {
    const zigzag::Coordinates point = coordinates(lattice.shape, cell);
    return std::abs(2 * point[0] - lattice.shape[0]) + std::abs(2 * point[1] - lattice.shape[1]);
  });
  std::erase(lattice.holes, start);
  return start;
}

// What makes boards of a drawing or a shape.
struct LatticeKeys {
  explicit LatticeKeys(const ZigzagKeys& keys)
      : grids(keys["grid"].choices(as_strings(zigzag::grid_names))),
        wraps(keys["wrap"].choices(as_strings(zigzag::wrap_names))),
        stated(stated_notation(keys)),
        typed_chess(typed_chess_names(keys)) {}

  std::vector<std::size_t> grids;
  std::vector<std::size_t> wraps;
  std::optional<Notation> stated;
  bool typed_chess;
};

// `source` drew the map. It is null for a plain shape.
void visit_grids(const LatticeKeys& keys, const DrawnMap& map, const Setting* source, std::size_t among,
                 const BoardVisitor& visit) {
  const Notation notation =
      keys.stated.value_or(keys.typed_chess || map.from_below ? Notation::chess : Notation::numbers);
  for (const std::size_t grid : keys.grids) {
    for (const std::size_t wrap : keys.wraps) {
      zigzag::Lattice lattice{map.shape, static_cast<zigzag::Grid>(grid), map.holes,
                              static_cast<zigzag::Wrap>(wrap)};
      std::vector<zigzag::Cell> starts = map.starts;
      if (source != nullptr && !map.moves.empty() && starts.empty() && lattice.exists())
        starts = {take_start(lattice, map.moves.front(), *source)};
      visit({BoardSpec(std::move(lattice), notation), map.goals, std::move(starts), among, map.moves,
             source != nullptr, map.has_token});
    }
  }
}

void visit_map(const ZigzagKeys& keys, const std::string& text, const Setting& source,
               const BoardVisitor& visit) {
  const LatticeKeys lattice_keys(keys);
  const DrawnMap map = read_drawn_map(text, lattice_keys.stated == Notation::chess, source);
  if (!map.moves.empty() && keys.given().has("start"))
    keys["start"].fail("the saved game's moves say where it started: leave this out");
  if (lattice_keys.typed_chess && !lattice_keys.stated && !map.from_below && map.shape[0] > 1) {
    source.warn(
        "`a1` is the cell 0,0, at the top left of this map. Add `notation: chess` if its bottom row is "
        "rank 1, or `notation: numbers` if not");
  }
  visit_grids(lattice_keys, map, &source, 1, visit);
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
    shapes = keys.given().count_jobs({shapes, extents.back().size()});
    if (keys.given().has_where()) continue;
    most_cells *= static_cast<std::size_t>(extents.back().back());
    if (most_cells > max_board_cells)
      entry.fail("a board has at most " + std::to_string(max_board_cells) + " cells");
  }
  constexpr std::size_t bytes_per_board = 1200;  // Once it is planned, and has one row.
  if (!keys.given().has_where()) expect_allocations(shapes * bytes_per_board);
  const LatticeKeys lattice_keys(keys);
  for (std::size_t number = 0; number < shapes; ++number) {
    zigzag::Shape shape(extents.size());
    for (std::size_t axis = extents.size(), rest = number; axis-- > 0; rest /= extents[axis].size()) {
      shape[axis] = static_cast<int>(extents[axis][rest % extents[axis].size()]);
    }
    visit_grids(lattice_keys, {shape}, nullptr, shapes, visit);
  }
}

BoardSpec board_of_graph(const EdgeList& list, const Setting& source) {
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
  return {names, std::move(edges), list.name};
}

// A row of dots is no edge: a file with one is a map with a slip in it, and should be reported as one.
bool has_row_of_dots(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    const bool is_row =
        line.size() >= 3 && line.find_first_not_of(".#SsAaBb* \t,;|") == std::string_view::npos;
    if ((is_row && !line.starts_with('#') && std::ranges::count(line, '.') >= 2) ||
        (line.starts_with("..") && !line.starts_with("../")))
      return true;
  }
  return false;
}

// The text of the map that the value draws or names; nothing if it names a file of graphs.
std::optional<std::string> map_text(const Setting& source, const GraphOptions& options) {
  const std::string& text = source.text();
  if (is_drawn_map(text) || text.find('\n') != std::string::npos) {
    check_map_survived_yaml(source);
    return text;
  }
  const std::filesystem::path file = source.file();
  const bool is_graph = options.format != GraphFormat::automatic;
  if (is_graph || !is_regular_file(file) || file_size(file) > max_map_bytes) return std::nullopt;
  std::string content = read_text_file(file, max_map_bytes);
  if (!is_drawn_map(content))
    return has_row_of_dots(content) ? std::optional(std::move(content)) : std::nullopt;
  if (content.find_first_of(".#*") == std::string::npos && content.find(' ') != std::string::npos)
    source.warn(cited(file.filename().string()) +
                " is read as a drawn map. If its letters name vertices, add `format: edges`");
  return content;
}

void visit_given_board(const ZigzagKeys& keys, const Setting& source, const BoardVisitor& visit) {
  const GraphOptions options = graph_options(keys.given());
  if (const std::optional<std::string> text = map_text(source, options)) {
    visit_map(keys, *text, source, visit);
    return;
  }
  read_graph_file(source.file(), options, [&](const EdgeList& list) {
    for (const char* key : {"grid", "wrap"}) {
      if (keys.given().has(key))
        keys[key].fail(list.name + " is a graph, which has its own edges: leave " + cited(key) + " out");
    }
    visit({board_of_graph(list, source)});
  });
}

}  // namespace

std::vector<std::vector<std::int64_t>> listed_extents(const ZigzagKeys& keys, std::int64_t most) {
  const Parameters& given = keys.given();
  const bool has_sides = given.has("rows") || given.has("cols");
  if (given.has("board") || has_sides == given.has("shape")) return {};
  std::vector<std::vector<std::int64_t>> boards;
  for (const auto& entries : has_sides ? std::vector<std::vector<Setting>>{{keys["rows"], keys["cols"]}}
                                       : shape_entries(keys["shape"])) {
    if (entries.size() > max_dimensions) return {};
    std::vector<Integers> extents;
    std::size_t shapes = 1;
    for (const Setting& entry : entries)
      shapes = given.count_jobs({shapes, extents.emplace_back(entry.integers(1, most)).size()});
    given.count_jobs({boards.size() + shapes});
    for (std::size_t number = 0; number < shapes; ++number) {
      std::vector<std::int64_t>& board = boards.emplace_back(extents.size());
      for (std::size_t axis = extents.size(), rest = number; axis-- > 0; rest /= extents[axis].size())
        board[axis] = extents[axis][rest % extents[axis].size()];
    }
  }
  return boards;
}

Notation sweep_notation(const ZigzagKeys& keys) {
  return stated_notation(keys).value_or(typed_chess_names(keys) ? Notation::chess : Notation::numbers);
}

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
