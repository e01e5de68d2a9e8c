#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "jobs/games/zigzag/plan/class_text.hpp"
#include "jobs/games/zigzag/views/board.hpp"
#include "jobs/games/zigzag/views/length_maps.hpp"
#include "jobs/games/zigzag/views/views.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

bool is_member(std::int64_t number, std::int64_t least, std::int64_t step) {
  return step == 0 ? number == least : number >= least && (number - least) % step == 0;
}

// One row of the table.
struct ClassRow {
  ClassRow(const Table& table, std::size_t number)
      : row(number), mark(outcome_mark(table.text(number, table.index("outcome")))) {
    const auto entry = [&](std::string_view column) { return table.integers(table.index(column))[number]; };
    start_row = entry("start_row");
    cols = entry("cols");
    before = entry("start_col");
    before_step = entry("start_col_per_i");
    cols_step = entry("cols_per_i");
    after_step = entry("cols_per_j");
  }

  [[nodiscard]] std::int64_t after() const { return cols - 1 - before; }
  [[nodiscard]] bool has_member(std::int64_t length, std::int64_t start_col) const {
    const std::int64_t i = before_step == 0 ? 0 : (start_col - before) / before_step;
    return is_member(start_col, before, before_step) && is_member(length, cols + i * cols_step, after_step);
  }

  std::size_t row;
  Mark mark;
  std::int64_t start_row = 0;
  std::int64_t cols = 0;
  std::int64_t before = 0;
  std::int64_t before_step = 0;
  std::int64_t cols_step = 0;
  std::int64_t after_step = 0;
};

// Of some classes, each as its least member and its step.
template <typename Progression>
Repeat repeat_of(const std::vector<ClassRow>& classes, Progression progression) {
  Repeat repeat;
  for (const ClassRow& each : classes) {
    const auto [least, step] = progression(each);
    repeat.from = std::max(repeat.from, least + 1 - step);
    repeat.period = std::lcm(repeat.period, std::max<std::int64_t>(step, 1));
  }
  return repeat;
}

BoardFigure board_of_length(const Table& table, const std::vector<ClassRow>& classes, std::int64_t cols) {
  const std::size_t first = classes.front().row;
  const auto entry = [&](std::string_view column) { return to_text(table.at(first, column)); };
  const auto grid = std::ranges::find(zigzag::grid_names, entry("grid")) - zigzag::grid_names.begin();
  ZigzagSetup setup{
      .board = std::make_shared<const BoardSpec>(zigzag::Lattice{
          {std::stoi(entry("rows")), static_cast<int>(cols)}, static_cast<zigzag::Grid>(grid)})};
  const zigzag::Shape& shape = setup.board->lattice().shape;
  for (const char* column : {"goal_a", "goal_b"}) {
    const strips::Place goal = parse_goal_text(entry(column)).value().on(static_cast<std::uint64_t>(cols));
    setup.goals.push_back(zigzag::cell_at(shape, {goal.row, static_cast<int>(goal.col)}));
  }
  BoardFigure board = empty_board(setup);
  board.table_rows.resize(board.marks.size(), no_row);
  for (const ClassRow& each : classes) {
    for (std::int64_t col = 0; col < cols; ++col) {
      if (!each.has_member(cols, col)) continue;
      const auto cell = static_cast<std::size_t>(each.start_row * cols + col);
      board.marks.at(cell) = each.mark;
      board.table_rows.at(cell) = each.row;
    }
  }
  return board;
}

void add_length_figure(const Table& table, std::size_t row, Figure figure, Figures& figures) {
  state_rules(table, row, figure);
  figures.add(lengths_gallery, [&] { return std::move(figure); });
}

void draw_all_starts(const Table& table, const std::vector<ClassRow>& classes, Figures& figures) {
  const Repeat before =
      repeat_of(classes, [](const ClassRow& each) { return std::pair(each.before, each.before_step); });
  const Repeat after =
      repeat_of(classes, [](const ClassRow& each) { return std::pair(each.after(), each.after_step); });
  const std::size_t row = classes.front().row;
  std::vector<Figure> maps =
      length_maps({table.integers(table.index("rows"))[row], before, after,
                   [&](std::int64_t cols) { return board_of_length(table, classes, cols); }});
  if (maps.empty()) figures.note("A strip repeats too late to draw.");
  for (Figure& map : maps) add_length_figure(table, row, std::move(map), figures);
}

// One start for each length: a board of even length has a left and a right centre.
void draw_one_start(const Table& table, const std::vector<ClassRow>& classes, const std::string& start,
                    Figures& figures) {
  const auto lengths = [](const ClassRow& each) {
    return std::pair(each.cols, each.cols_step + each.after_step);
  };
  const Repeat repeat = repeat_of(classes, lengths);
  Route route{.origin = std::ranges::min(classes, {}, &ClassRow::cols).cols, .period = repeat.period};
  route.preperiod = std::max(repeat.from, route.origin);
  const std::int64_t count = route.preperiod - route.origin + 3 * repeat.period;
  if (count > most_drawn_lengths) return figures.note("A strip repeats too late to draw.");
  for (std::int64_t cols = route.origin; cols < route.origin + count; ++cols) {
    const auto found = std::ranges::find_if(
        classes, [&](const ClassRow& each) { return is_member(cols, each.cols, lengths(each).second); });
    route.marks.push_back(found == classes.end() ? Mark::blank : found->mark);
    route.table_rows.push_back(found == classes.end() ? no_row : found->row);
  }
  const std::size_t row = classes.front().row;
  const auto entry = [&](std::string_view column) { return to_text(table.at(row, column)); };
  add_length_figure(
      table, row,
      {fmt::format("{}xn from {}", entry("rows"), start),
       fmt::format("by n, goals: {} and {}", entry("goal_a"), entry("goal_b")), std::move(route)},
      figures);
}

void draw_strip(const Table& table, const RowList& rows, Figures& figures) {
  const std::string starts = to_text(table.at(rows[0], "starts"));
  std::map<std::string, std::vector<ClassRow>> by_start;
  for (const std::size_t row : rows) {
    const ClassRow each(table, row);
    if (starts == "center") {
      if (each.before <= each.after()) by_start[fmt::format("{},(n-1)/2", each.start_row)].push_back(each);
      if (each.before >= each.after()) by_start[fmt::format("{},n/2", each.start_row)].push_back(each);
    } else {
      by_start[starts].push_back(each);
    }
  }
  if (starts == "all") return draw_all_starts(table, by_start[starts], figures);
  for (const auto& [start, classes] : by_start) draw_one_start(table, classes, start, figures);
}

// The member in focus, with a ring. On too long a board, the least member of its class stands in for it.
void draw_member(const Table& table, const RowList& rows, Figures& figures) {
  constexpr std::int64_t longest = 60;
  const FigureRequest& request = figures.request();
  const ClassRow own(table, request.focus.value());
  const std::string& length = request.member.at("cols");
  const std::string& start_col = request.member.at("start_col");
  const bool fits = parse_integer(length).value_or(longest + 1) <= longest;
  const std::int64_t cols = fits ? parse_integer(length).value() : own.cols;
  const std::int64_t col = fits ? parse_integer(start_col).value() : own.before;
  std::vector<ClassRow> classes;
  for (const std::size_t row : rows) classes.emplace_back(table, row);
  BoardFigure board = board_of_length(table, classes, cols);
  board.ringed = static_cast<std::size_t>(own.start_row * cols + col);
  const std::size_t height = board.rows();
  add_length_figure(table, own.row,
                    {fmt::format("{}x{} from {},{}", height, length, own.start_row, start_col),
                     fits ? ""
                          : fmt::format("drawn as {}x{} from {},{}, the least member of its class", height,
                                        cols, own.start_row, col),
                     std::move(board)},
                    figures);
}

}  // namespace

void draw_classes(const Table& table, Figures& figures) {
  for (const RowList& rows :
       focused_groups(table, keys_except(table, {"cols", "start_row", "start_col"}), figures)) {
    if (status_of(table, rows[0]) != Status::solved) continue;
    figures.request().focus ? draw_member(table, rows, figures) : draw_strip(table, rows, figures);
  }
}

}  // namespace gamesweep::jobs
