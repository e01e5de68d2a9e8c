#include <fmt/format.h>

#include <algorithm>

#include "jobs/games/zigzag/views/board.hpp"
#include "jobs/games/zigzag/views/views.hpp"

namespace gamesweep::jobs {
namespace {

// The mark of each row, from `outcome` or, with more than two players, from `winner`.
class RowMarks {
 public:
  explicit RowMarks(const Table& table) {
    const std::size_t column = table.index(table.find("outcome") ? "outcome" : "winner");
    codes_ = table.codes(column);
    for (const std::string& label : table.dictionary(column)) {
      const bool player = label.size() == 1 && label[0] >= 'a' && label[0] <= 'd';
      marks_.push_back(player              ? winner_mark(label[0] - 'a')
                       : label == "nobody" ? Mark::nobody
                                           : outcome_mark(label));
    }
  }

  Mark operator()(std::size_t row) const { return codes_[row] < 0 ? Mark::unknown : marks_[codes_[row]]; }

 private:
  std::span<const std::int32_t> codes_;
  std::vector<Mark> marks_;
};

void draw_overviews(const Table& table, Figures& figures) {
  const bool layered = table.find("layers").has_value();
  const std::string_view down = layered ? "cols" : "rows";
  const std::string_view across = layered ? "layers" : "cols";
  std::vector<std::size_t> shared;
  for (const std::string_view name : {"grid", "stuck", "path", "strategy"}) {
    if (const auto column = table.find(name)) shared.push_back(*column);
  }
  if (layered) shared.push_back(table.index("rows"));
  const auto widths = table.integers(table.index(across));
  for (RowList& rows : group_rows(table, shared)) {
    std::erase_if(rows, [&](std::size_t row) { return widths[row] == Table::empty_integer; });
    if (axis_of(table, rows, down).values.size() * axis_of(table, rows, across).values.size() < 2) continue;
    figures.add("Overview", [&] {
      Figure figure = overview_figure(table, rows, down, across, RowMarks(table));
      if (layered) figure.add_to_caption(to_text(table.at(rows[0], "rows")) + " rows");
      figure.add_to_caption(rules_caption(table, rows[0]));
      return figure;
    });
  }
}

Figure map_of_starts(const Table& table, const RowList& rows, const ZigzagSetup& setup,
                     std::optional<std::size_t> ringed) {
  const RowMarks mark_of(table);
  const std::size_t starts = table.index("start");
  BoardFigure board = empty_board(setup);
  for (const std::size_t row : rows) {
    const std::size_t cell = index(setup.board->parse_cell(table.text(row, starts)).value());
    board.marks[cell] = mark_of(row);
    if (row == ringed) board.ringed = cell;
  }
  Figure figure{.title = board_title(*setup.board), .caption = rules_caption(table, rows[0])};
  if (ringed) figure.title += fmt::format(" from {}", table.text(*ringed, starts));
  if (!fits_a_figure(*setup.board) && !setup.board->is_graph()) {
    const std::size_t side = board.layers() > 1 ? 16 : 40;
    board = board.window(side, side, 16, board.ringed);
    figure.add_to_caption(fmt::format("only {} by {} of the cells", board.rows(), board.cols()));
  }
  figure.content = std::move(board);
  return figure;
}

void add_map(const Table& table, const RowList& rows, Figures& figures) {
  if (figures.count_if_full("Maps of starts")) return;
  const std::optional<ZigzagSetup> setup = setup_of_row(table, rows[0]);
  if (!setup || (setup->board->is_graph() && !fits_a_figure(*setup->board) && figures.request().graphical)) {
    return figures.note("A board is too large to draw.");
  }
  figures.add("Maps of starts", [&] { return map_of_starts(table, rows, *setup, figures.request().focus); });
}

// The size of each row's board, holes included; negative if it is not known.
std::vector<double> board_sizes(const Table& table, const std::vector<RowList>& boards) {
  std::vector<double> sizes(table.size());
  const std::size_t shapes = table.index("shape");
  for (const RowList& rows : boards) {
    const std::vector<int> shape = split_numbers(table.text(rows[0], shapes), 'x');
    for (const std::size_t row : rows)
      sizes[row] = shape.empty() ? -1 : static_cast<double>(zigzag::cell_count(shape));
  }
  return sizes;
}

}  // namespace

void draw_zigzag(const Table& table, const std::vector<Array>& /*arrays*/, Figures& figures) {
  const std::vector<RowList> boards =
      focused_groups(table, keys_except(table, {"start", "start_row", "start_col", "start_layer"}), figures);
  if (figures.request().focus) return add_map(table, boards.at(0), figures);
  draw_overviews(table, figures);
  // Maps that hold only the centres would bury an overview that says the same.
  const bool only_centres = boards.size() > 6 && !figures.galleries().empty() &&
                            std::ranges::all_of(boards, [](const RowList& rows) { return rows.size() <= 4; });
  if (!only_centres) {
    for (const RowList& rows : boards) add_map(table, rows, figures);
  }
  if (!figures.request().graphical) return;
  const std::vector<double> sizes = board_sizes(table, boards);
  draw_zigzag_lines(table, boards, figures);
  add_cost_plots(table, "cells", [&](std::size_t row) { return sizes[row]; }, figures);
}

}  // namespace gamesweep::jobs
