#include "jobs/boards/board_columns.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gamesweep::jobs {
namespace {

struct BoardColumn {
  std::string_view name;
  ColumnType type;
  std::string_view help;
  bool (*is_needed)(const BoardSpec&);
  Value (*entry)(const BoardSpec&);
};

template <std::size_t Axis>
Value extent_entry(const BoardSpec& board) {
  return Axis < board.extents().size() ? Value(board.extents()[Axis]) : Value();
}

bool for_any_board(const BoardSpec& /*board*/) { return true; }
bool has_an_end(const BoardSpec& board) { return !board.is_endless(); }

constexpr std::array<BoardColumn, 7> declared_board_columns{{
    {"shape", ColumnType::text, "The board's extents, such as 3x3x5", has_an_end,
     [](const BoardSpec& board) { return Value(board.shape_text()); }},
    {"rows", ColumnType::integer, "The first extent", for_any_board, extent_entry<0>},
    {"cols", ColumnType::integer, "The second extent", has_an_end, extent_entry<1>},
    {"layers", ColumnType::integer, "The third extent",
     [](const BoardSpec& board) { return board.extents().size() > 2; }, extent_entry<2>},
    {"grid", ColumnType::category, "Which cells are neighbours", for_any_board,
     [](const BoardSpec& board) { return Value(std::string(board.grid_text())); }},
    {"wrap", ColumnType::text, "Which sides are joined: rows, cols or both; empty for none",
     [](const BoardSpec& board) { return !board.wrap_text().empty(); },
     [](const BoardSpec& board) { return Value(std::string(board.wrap_text())); }},
    {"board", ColumnType::text, "A map with its holes, or a graph's edges",
     [](const BoardSpec& board) { return !board.board_text().empty(); },
     [](const BoardSpec& board) { return Value(board.board_text()); }},
}};

std::vector<std::string> grid_labels(Grids grids) {
  std::vector<std::string> labels = grid_choices(grids);
  // Stored files have it as 5.
  labels.insert(labels.begin() + static_cast<int>(boards::Grid::knight), "graph");
  return labels;
}

std::optional<BoardSpec> graph_from_text(std::string_view text, std::string_view file) {
  const std::vector<std::string> words = split_words(text);
  std::vector<std::string> names;
  std::vector<boards::Edge> edges;
  for (std::size_t place = 0; place < words.size(); place += 3) {
    if (place + 1 == words.size() || (place + 2 < words.size() && words[place + 2] != ";"))
      return std::nullopt;
    edges.emplace_back(boards::cell_at(names.size()), boards::cell_at(names.size() + 1));
    names.insert(names.end(), {words[place], words[place + 1]});
  }
  return edges.empty() ? std::nullopt : std::optional(BoardSpec(names, std::move(edges), std::string(file)));
}

std::optional<BoardSpec> lattice_from_text(std::string_view shape, std::string_view grid,
                                           std::string_view wrap, std::string_view board, Notation notation) {
  const auto* known = std::ranges::find(boards::grid_names, grid);
  boards::Lattice lattice{split_numbers(shape, 'x'),
                          static_cast<boards::Grid>(known - boards::grid_names.begin())};
  double cells = lattice.shape.empty() ? 0 : 1;
  for (const int extent : lattice.shape) cells *= extent;
  if (known == boards::grid_names.end() || cells == 0 || cells > max_board_cells) return std::nullopt;
  const auto* joined = std::ranges::find(boards::wrap_names, wrap.empty() ? "none" : wrap);
  if (joined == boards::wrap_names.end()) return std::nullopt;
  lattice.wrap = static_cast<boards::Wrap>(joined - boards::wrap_names.begin());
  if (!lattice.exists()) return std::nullopt;
  std::size_t number = 0;
  for (const char mark : board) {
    if (mark == '#') lattice.holes.push_back(boards::cell_at(number));
    if (mark != '/') ++number;
  }
  BoardSpec spec(std::move(lattice), notation);
  return spec.board_text() == board ? std::optional(std::move(spec)) : std::nullopt;
}

}  // namespace

std::vector<Column> BoardColumns::all(Grids grids) {
  BoardColumns every(grids);
  every.needed_.set();
  return every.columns();
}

void BoardColumns::include(const BoardSpec& board) {
  for (std::size_t place = 0; place < needed_.size(); ++place) {
    if (declared_board_columns.at(place).is_needed(board)) needed_.set(place);
  }
  has_layers_ |= board.extents().size() > 2;
  has_graphs_ |= board.is_graph();
}

std::vector<Column> BoardColumns::columns() const {
  std::vector<Column> columns;
  for (std::size_t place = 0; place < needed_.size(); ++place) {
    if (!needed_[place]) continue;
    const BoardColumn& each = declared_board_columns.at(place);
    columns.push_back({std::string(each.name), each.type, ColumnRole::key, std::string(each.help)});
    if (each.name == "grid") columns.back().labels = grid_labels(grids_);
  }
  return columns;
}

void BoardColumns::append_key(const BoardSpec& board, Row& row) const {
  for (std::size_t place = 0; place < needed_.size(); ++place) {
    if (needed_[place]) row.push_back(declared_board_columns.at(place).entry(board));
  }
}

Column board_file_column() {
  return {"board_file", ColumnType::text, ColumnRole::statistic,
          "The file that the graph was read from when the job was solved"};
}

KnownEntries known_entries(const BoardSpec& board) {
  KnownEntries entries;
  for (const BoardColumn& each : declared_board_columns) {
    if (!board.is_endless() || each.is_needed != has_an_end)
      entries.emplace_back(each.name, each.entry(board));
  }
  return entries;
}

std::string entry_text(const Table& table, std::size_t row, std::string_view column) {
  const std::optional<std::size_t> place = table.find(column);
  return place ? to_text(table.at(row, *place)) : std::string();
}

std::optional<BoardSpec> board_of_row(const Table& table, std::size_t row, Notation notation) {
  const auto entry = [&](std::string_view column) { return entry_text(table, row, column); };
  if (entry("grid") == "graph") return graph_from_text(entry("board"), entry("board_file"));
  return lattice_from_text(entry("shape"), entry("grid"), entry("wrap"), entry("board"), notation);
}

}  // namespace gamesweep::jobs
