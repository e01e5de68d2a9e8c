#include "jobs/boards/board_reader.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "jobs/budget/memory_account.hpp"
#include "jobs/game/graph_keys.hpp"
#include "jobs/input/graph/graph_file.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t max_dimensions = 20;
constexpr std::size_t max_map_bytes = 4 * max_board_cells;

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

BoardSpec board_of_graph(const EdgeList& list, const Setting& source) {
  if (list.vertices.size() > max_board_cells) {
    source.fail("a graph has at most " + std::to_string(max_board_cells) + " vertices");
  }
  std::vector<std::string> names;
  names.reserve(list.vertices.size());
  for (std::size_t vertex = 0; vertex < list.vertices.size(); ++vertex)
    names.emplace_back(list.vertices[vertex]);
  std::vector<boards::Edge> edges;
  edges.reserve(list.edges.size());
  for (const auto& [from, to] : list.edges) edges.emplace_back(boards::cell_at(from), boards::cell_at(to));
  return {names, std::move(edges), list.name};
}

std::string why_impossible(const BoardSpec& board) {
  if (!has_dimensions(board.grid(), board.extents().size()))
    return "the " + std::string(board.grid_text()) + " grid has two dimensions";
  return board.extents().size() == 2 ? "a honeycomb wraps only round an even number of cells"
                                     : "only a board of two dimensions wraps";
}

class BoardReader {
 public:
  BoardReader(const Parameters& keys, const BoardSyntax& syntax, Skips& skips,
              const std::function<void(GivenBoard)>& visit)
      : keys_(keys),
        syntax_(syntax),
        skips_(skips),
        visit_(visit),
        grids_(keys["grid"].choices(grid_choices(syntax.grids))),
        wraps_(keys["wrap"].choices(as_strings(boards::wrap_names))),
        typed_chess_(std::ranges::any_of(syntax.cell_keys, [&](std::string_view key) {
          return keys.has(key) && keys[key].has_chess_names();
        })) {
    if (const std::size_t choice = keys["notation"].choice({"numbers", "chess", "auto"}); choice != 2)
      stated_ = static_cast<Notation>(choice);
  }

  void read_sides() const {
    const Setting rows = keys_["rows"];
    if (syntax_.strip_rows > 0 && rows.is("all"))
      rows.fail("only `cols` can be `all`: turn the board, so that its rows are the short side");
    read_shapes({rows, keys_["cols"]});
  }

  // Each entry has the extents of one axis.
  void read_shapes(const std::vector<Setting>& entries) const {
    if (entries.size() > max_dimensions)
      entries.front().fail("a board has at most " + std::to_string(max_dimensions) + " dimensions");
    std::vector<Integers> axes;
    std::size_t shapes = 1;
    for (const Setting& entry : entries)
      shapes = keys_.count_jobs({shapes, axes.emplace_back(extents_in(entry)).size()});
    if (!keys_.has_where()) {
      check_largest(entries, axes);
      constexpr std::size_t bytes_per_board = 1200;  // Once it is planned, and has one row.
      expect_allocations(shapes * bytes_per_board);
    }
    Extents extents(axes.size());
    for (std::size_t number = 0; number < shapes; ++number) {
      for (std::size_t axis = axes.size(), rest = number; axis-- > 0; rest /= axes[axis].size())
        extents[axis] = axes[axis][rest % axes[axis].size()];
      visit_grids([&](boards::Grid grid, boards::Wrap wrap) {
        return GivenBoard{{extents, grid, wrap, notation(false)}, nullptr, shapes};
      });
    }
  }

  // A drawn map, or the name of a file.
  void read_board(const Setting& source) const {
    const GraphOptions options = graph_options(keys_);
    if (const std::optional<std::string> text = map_text(source, options)) return read_map(*text, source);
    read_graph_file(source.file(), options, [&](const EdgeList& list) {
      for (const char* key : {"grid", "wrap"}) {
        if (keys_.has(key))
          keys_[key].fail(list.name + " is a graph, which has its own edges: leave " + cited(key) + " out");
      }
      visit_({board_of_graph(list, source)});
    });
  }

 private:
  [[nodiscard]] Notation notation(bool from_below) const {
    return stated_.value_or(typed_chess_ || from_below ? Notation::chess : Notation::numbers);
  }

  [[nodiscard]] Integers extents_in(const Setting& entry) const {
    if (syntax_.strip_rows == 0) return entry.integers(1, max_board_cells);
    if (same_name(entry.key(), "cols") && entry.is("all"))
      return Integers(std::vector{Integers::Range{.first = endless_cols}});
    return entry.integers(1, max_board_side);
  }

  // Refuses at once what would be refused after millions of other boards. What may have been meant as a strip
  // is left to the game, which can say why it is none.
  void check_largest(const std::vector<Setting>& entries, const std::vector<Integers>& axes) const {
    if (axes.size() == 2 && (std::min(axes[0].back(), axes[1].back()) <= syntax_.strip_rows ||
                             std::cmp_greater(std::max(axes[0].back(), axes[1].back()), max_board_cells)))
      return;
    double cells = 1;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      cells *= static_cast<double>(axes[axis].back());
      if (cells > max_board_cells)
        entries[axis].fail("a board has at most " + std::to_string(max_board_cells) + " cells");
    }
  }

  template <typename Make>
  void visit_grids(Make make) const {
    for (const std::size_t grid : grids_) {
      for (const std::size_t wrap : wraps_) {
        GivenBoard board = make(static_cast<boards::Grid>(grid), static_cast<boards::Wrap>(wrap));
        if (board.spec.exists()) {
          visit_(std::move(board));
        } else {
          skips_.add([&] { return why_impossible(board.spec); });
        }
      }
    }
  }

  void read_map(const std::string& text, const Setting& source) const {
    const auto map = std::make_shared<const DrawnMap>(
        read_drawn_map(text, syntax_.legend, stated_ == Notation::chess, source));
    if (typed_chess_ && !stated_ && !map->from_below && !map->is_same_upside_down()) {
      source.fail(
          "a cell has a chess name, and rank 1 may be the bottom row of this map or the top: add `notation: "
          "chess` for the bottom, or `notation: numbers` for the top");
    }
    visit_grids([&](boards::Grid grid, boards::Wrap wrap) {
      return GivenBoard{
          BoardSpec({map->shape, grid, map->cells_marked('#'), wrap}, notation(map->from_below)), map};
    });
  }

  // The text of the map that the value draws or names; nothing if it names a file of graphs.
  [[nodiscard]] std::optional<std::string> map_text(const Setting& source,
                                                    const GraphOptions& options) const {
    const MapLegend& legend = syntax_.legend;
    const std::string& text = source.text();
    if (is_drawn_map(text, legend) || text.find('\n') != std::string::npos) {
      check_map_survived_yaml(source, legend);
      return text;
    }
    const std::filesystem::path file = source.file();
    const bool is_graph = options.format != GraphFormat::automatic;
    if (is_graph || !is_regular_file(file) || file_size(file) > max_map_bytes) return std::nullopt;
    std::string content = read_text_file(file, max_map_bytes, options.encoding);
    if (!is_drawn_map(content, legend))
      return has_row_of_dots(content, legend) ? std::optional(std::move(content)) : std::nullopt;
    if (content.find_first_of(".#*") == std::string::npos && content.find(' ') != std::string::npos)
      source.fail(
          cited(file.filename().string()) +
          " may be a drawn map or a list of edges: remove its spaces if it is a map, or add `format: edges`");
    return content;
  }

  const Parameters& keys_;
  const BoardSyntax& syntax_;
  Skips& skips_;
  const std::function<void(GivenBoard)>& visit_;
  std::vector<std::size_t> grids_;
  std::vector<std::size_t> wraps_;
  bool typed_chess_;
  std::optional<Notation> stated_;
};

}  // namespace

std::vector<Key> with_board_keys(const std::vector<Key>& own) {
  std::vector<Key> keys{
      {"rows", "", "Number of rows"},
      {"cols", "", "Number of columns"},
      {"shape", "", "In place of rows and cols, one entry for each dimension: [3, 3, [3, 5, 7]] or 3x3x5"},
      {"board", "",
       "In place of rows and cols: a drawn map such as ..#/.../#.., or a file with a map or with graphs"},
      {"grid", "square", "Which cells are neighbours: square, king, hex, hex-acute, honeycomb or knight"},
      {"wrap", "none", "Joins opposite sides: cols (the last column to the first), rows, both or none"},
  };
  keys.insert(keys.end(), own.begin(), own.end());
  keys.push_back({"notation", "auto",
                  "How cells are printed and drawn: numbers (2,4), chess (e3), or auto: as they were typed"});
  return with_graph_keys(std::move(keys));
}

void read_boards(const Parameters& keys, const BoardSyntax& syntax, Skips& skips,
                 const std::function<void(GivenBoard)>& visit) {
  for (const char* side : {"rows", "cols"}) {
    keys.exclude(side, "shape");
    keys.exclude(side, "board");
  }
  keys.exclude("shape", "board");
  const BoardReader reader(keys, syntax, skips, visit);
  if (keys.has("board")) {
    const Setting given = keys["board"];
    for (const Setting& board : given.is_list() ? given.items() : std::vector{given})
      reader.read_board(board);
  } else if (keys.has("shape")) {
    for (const auto& entries : shape_entries(keys["shape"])) reader.read_shapes(entries);
  } else if (keys.has("rows") || keys.has("cols") || keys.has_default("rows")) {
    reader.read_sides();
  } else {
    keys.fail("no board: give `rows` and `cols`, or `shape` or `board`");
  }
}

}  // namespace gamesweep::jobs
