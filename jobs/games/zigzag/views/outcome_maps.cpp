#include "jobs/games/zigzag/views/outcome_maps.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "jobs/boards/board_spec.hpp"

namespace gamesweep::jobs {
namespace {

// Columns that tell boards apart, and then columns that tell the placements on a board apart.
constexpr std::array<std::string_view, 6> board_columns{"shape", "grid", "stuck", "board", "wrap", "to_move"};
constexpr std::array<std::string_view, 4> goal_columns{"goal_a", "goal_b", "goal_c", "goal_d"};

using Codes = std::array<std::int32_t, board_columns.size()>;
using RowNumbers = std::vector<std::size_t>;
using Placements = std::map<Codes, RowNumbers>;

class MapMaker {
 public:
  explicit MapMaker(const Table& table)
      : table_(table),
        result_(table.find("outcome") ? table.index("outcome") : table.index("winner")),
        start_(table.index("start")),
        labels_(table.columns()[result_].labels),
        first_goal_(labels_.size()) {
    for (const std::string_view name : board_columns) board_codes_.push_back(codes_of(name));
    for (const std::string_view name : goal_columns) {
      if (!table.find(name)) break;
      goal_codes_.push_back(codes_of(name));
      labels_.push_back("goal-" + std::string(name.substr(5)));
    }
    labels_.emplace_back("hole");
    for (const std::string& start : table.dictionary(start_)) starts_.push_back(parse_point(start));
  }

  std::vector<Array> make() && {
    for (std::size_t row = 0; row < table_.size(); ++row) {
      boards_[codes_at(board_codes_, row)][codes_at(goal_codes_, row)].push_back(row);
    }
    for (std::size_t part = 0; part < board_columns.size(); ++part) {
      varies_[part] = std::ranges::any_of(
          boards_, [&](const auto& board) { return board.first[part] != boards_.begin()->first[part]; });
    }
    for (const auto& [board, placements] : boards_) add_board(placements);
    // By name, since the order of the codes depends on how the table was put together.
    std::ranges::sort(arrays_, {}, &Array::name);
    return std::move(arrays_);
  }

 private:
  using CodeColumns = std::vector<std::span<const std::int32_t>>;

  [[nodiscard]] std::span<const std::int32_t> codes_of(std::string_view name) const {
    return table_.find(name) ? table_.codes(table_.index(name)) : std::span<const std::int32_t>();
  }

  static Codes codes_at(const CodeColumns& columns, std::size_t row) {
    Codes codes{};
    for (std::size_t part = 0; part < columns.size(); ++part)
      codes[part] = columns[part].empty() ? 0 : columns[part][row];
    return codes;
  }

  [[nodiscard]] std::string entry(std::size_t row, std::string_view name) const {
    return table_.find(name) ? std::string(table_.text(row, table_.index(name))) : std::string();
  }

  [[nodiscard]] std::size_t goal_number(const boards::Shape& shape, std::size_t row,
                                        std::size_t player) const {
    return index(boards::cell_at(shape, parse_point(entry(row, goal_columns[player]))));
  }

  [[nodiscard]] std::int8_t hole_code() const { return static_cast<std::int8_t>(labels_.size() - 1); }

  // The text of a board is empty, a map, or `N cells, digest D`.
  static std::size_t open_cells(const boards::Shape& shape, const std::string& board) {
    if (board.empty()) return boards::cell_count(shape);
    return board.find(' ') == std::string::npos ? std::ranges::count(board, '.') : std::stoul(board);
  }

  // Empty unless the rows hold every start.
  [[nodiscard]] std::vector<std::int8_t> outcome_map(const boards::Shape& shape, std::size_t cells,
                                                     const RowNumbers& rows) const {
    if (rows.size() + goal_codes_.size() < cells) return {};
    std::vector<std::int8_t> map(boards::cell_count(shape), hole_code());
    for (const std::size_t row : rows) {
      const boards::Coordinates& start = starts_[table_.codes(start_)[row]];
      map[index(boards::cell_at(shape, start))] =
          static_cast<std::int8_t>(std::max(table_.codes(result_)[row], 0));
    }
    for (std::size_t player = 0; player < goal_codes_.size(); ++player) {
      map[goal_number(shape, rows.front(), player)] = static_cast<std::int8_t>(first_goal_ + player);
    }
    if (map.size() - std::ranges::count(map, hole_code()) != cells) map.clear();
    return map;
  }

  [[nodiscard]] std::string board_name(std::size_t row) const {
    std::string name = entry(row, "shape");
    if (varies_[1]) name += '_' + entry(row, "grid");
    if (varies_[2]) name += '_' + entry(row, "stuck");
    if (varies_[3] && !entry(row, "board").empty())
      name += '_' + text_digest(entry(row, "board")).substr(0, 12);
    if (varies_[4] && !entry(row, "wrap").empty()) name += "_wrap-" + entry(row, "wrap");
    if (varies_[5]) name += '_' + entry(row, "to_move") + "-to-move";
    return name;
  }

  [[nodiscard]] std::string goals_name(std::size_t row) const {
    std::string name;
    for (std::size_t player = 0; player < goal_codes_.size(); ++player) {
      name += std::string{'_', goal_columns[player].back()} + entry(row, goal_columns[player]);
    }
    std::ranges::replace(name, ',', '-');
    return name;
  }

  [[nodiscard]] Array empty_map(const std::string& name, const boards::Shape& shape) const {
    const std::array<std::string, 3> axes{"row", "col", "layer"};
    Array map{.name = "maps/" + name, .shape = {shape.begin(), shape.end()}, .labels = labels_};
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      map.dimensions.push_back(axis < axes.size() ? axes[axis] : "axis" + std::to_string(axis + 1));
    }
    return map;
  }

  void add_board(const Placements& placements) {
    const std::size_t some_row = placements.begin()->second.front();
    const boards::Shape shape = split_numbers(entry(some_row, "shape"), 'x');
    if (shape.empty()) return;
    const std::size_t cells = open_cells(shape, entry(some_row, "board"));
    const bool stacked = goal_codes_.size() == 2 && placements.size() == cells * (cells - 1);
    if (stacked && add_stack(board_name(some_row), shape, cells, placements)) return;
    for (const auto& [goals, rows] : placements) {
      std::vector<std::int8_t> values = outcome_map(shape, cells, rows);
      if (values.empty()) continue;
      const std::string name = board_name(some_row) + (placements.size() > 1 ? goals_name(rows.front()) : "");
      arrays_.push_back(empty_map(name, shape));
      arrays_.back().values = std::move(values);
      add_mistakes(name, rows);
    }
  }

  // One array in place of thousands. Where a goal would be a hole or the other goal, all of it is `hole`.
  bool add_stack(const std::string& name, const boards::Shape& shape, std::size_t cells,
                 const Placements& placements) {
    const std::size_t size = boards::cell_count(shape);
    // Mostly holes, the stack could be far larger than the table.
    if (size > 2 * cells) return false;
    std::vector<std::int8_t> values;
    RowNumbers all_rows;
    for (const auto& [goals, rows] : placements) {
      const std::vector<std::int8_t> map = outcome_map(shape, cells, rows);
      if (map.empty()) return false;
      values.resize(size * size * size, hole_code());
      const std::size_t place =
          goal_number(shape, rows.front(), 0) * size + goal_number(shape, rows.front(), 1);
      std::ranges::copy(map, &values[place * size]);
      all_rows.insert(all_rows.end(), rows.begin(), rows.end());
    }
    Array& stack = arrays_.emplace_back(empty_map(name, shape));
    stack.dimensions.insert(stack.dimensions.begin(), {"goal_a", "goal_b"});
    stack.shape.insert(stack.shape.begin(), {size, size});
    stack.values = std::move(values);
    add_mistakes(name, all_rows);
    return true;
  }

  // With strategies, a start has several rows.
  void add_mistakes(const std::string& name, const RowNumbers& rows) {
    if (!table_.find("winning_moves") || table_.find("strategy")) return;
    const std::array columns{table_.index("winning_moves"), table_.index("drawing_moves"),
                             table_.index("losing_moves")};
    std::vector<std::int64_t> totals(columns.size());
    for (const std::size_t row : rows) {
      if (table_.text(row, result_) == "unknown") return;
      if (table_.text(row, result_) != "first") continue;
      for (std::size_t kind = 0; kind < columns.size(); ++kind)
        totals[kind] += table_.integers(columns[kind])[row];
    }
    arrays_.push_back({"mistakes/" + name, {"win_draw_loss"}, {columns.size()}, std::move(totals)});
  }

  const Table& table_;
  std::size_t result_;
  std::size_t start_;
  std::vector<std::string> labels_;
  std::size_t first_goal_;  // Among the labels.
  CodeColumns board_codes_;
  CodeColumns goal_codes_;
  std::vector<boards::Coordinates> starts_;  // By code.
  std::map<Codes, Placements> boards_;
  std::array<bool, board_columns.size()> varies_{};
  std::vector<Array> arrays_;
};

}  // namespace

Derived derive_outcome_maps(const Table& table) { return {.arrays = MapMaker(table).make()}; }

}  // namespace gamesweep::jobs
