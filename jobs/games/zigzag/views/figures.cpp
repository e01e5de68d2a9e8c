#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "jobs/games/zigzag/views/board.hpp"
#include "jobs/games/zigzag/views/row_marks.hpp"
#include "jobs/games/zigzag/views/views.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view map_gallery = "Maps of starts";

// Boards with the rarest marks first. A mark that half of the boards have is not rare.
std::vector<std::size_t> unusual_first(const Table& table, const std::vector<RowList>& boards) {
  const RowMarks mark_of(table);
  std::vector<MarkSet> marks(boards.size());
  std::array<std::size_t, mark_styles.size()> boards_with{};
  for (std::size_t board = 0; board < boards.size(); ++board) {
    for (const std::size_t row : boards[board]) marks[board].set(index(mark_of(row)));
    for (const Mark mark : listed(marks[board])) ++boards_with[index(mark)];
  }
  std::vector<std::size_t> rarity(boards.size(), (boards.size() + 1) / 2);
  for (std::size_t board = 0; board < boards.size(); ++board) {
    for (const Mark mark : listed(marks[board]))
      rarity[board] = std::min(rarity[board], boards_with[index(mark)]);
  }
  std::vector<std::size_t> order(boards.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t board) { return rarity[board]; });
  return order;
}

// A row with the board's rarest mark.
std::size_t rarest_row(const RowList& rows, const RowMarks& mark_of) {
  MarkCounts counts{};
  for (const std::size_t row : rows) ++counts[index(mark_of(row))];
  return std::ranges::min(rows, {}, [&](std::size_t row) { return counts[index(mark_of(row))]; });
}

Figure map_of_starts(const Table& table, const RowList& rows, const ZigzagSetup& setup,
                     std::optional<std::size_t> ringed) {
  const RowMarks mark_of(table);
  const std::size_t starts = table.index("start");
  const auto cell_of = [&](std::size_t row) {
    return index(setup.board->parse_cell(table.text(row, starts)).value());
  };
  BoardFigure board = empty_board(setup);
  for (const zigzag::Cell cell : std::span(setup.position.path).subspan(1))
    board.marks[index(cell)] = Mark::visited;
  if (setup.position.path.size() > 1 && board.marks[index(setup.position.token())] == Mark::visited)
    board.marks[index(setup.position.token())] = Mark::token;
  board.table_rows.resize(board.marks.size(), no_row);
  for (const std::size_t row : rows) {
    const std::size_t cell = cell_of(row);
    board.marks[cell] = mark_of(row);
    board.table_rows[cell] = row;
    if (row == ringed) board.ringed = cell;
  }
  Figure figure{.title = board_title(*setup.board)};
  state_rules(table, rows[0], figure);
  if (ringed) figure.title += fmt::format(" from {}", table.text(*ringed, starts));
  // A counterexample stands among the claims, where a whole large board would hide its ring.
  const bool too_large = !fits_a_figure(*setup.board) || (ringed && board.marks.size() > 2500);
  if (too_large && !setup.board->is_graph()) {
    const std::size_t side = board.layers() > 1 ? 16 : 40;
    const std::size_t cells = board.marks.size();
    board = board.window(side, side, 16, cell_of(ringed ? *ringed : rarest_row(rows, mark_of)));
    figure.add_to_caption(
        fmt::format("only {} of the {} cells", grouped(board.marks.size()), grouped(cells)));
  }
  figure.content = std::move(board);
  return figure;
}

void add_map(const Table& table, const RowList& rows, Figures& figures) {
  if (figures.count_if_full(map_gallery)) return;
  const std::optional<ZigzagSetup> setup = setup_of_row(table, rows[0]);
  if (!setup || (setup->board->is_graph() && !fits_a_figure(*setup->board) && figures.request().graphical)) {
    return figures.note("A board is too large to draw.");
  }
  figures.add(map_gallery, [&] { return map_of_starts(table, rows, *setup, figures.request().focus); });
}

void add_maps(const Table& table, const std::vector<RowList>& boards, Figures& figures) {
  if (figures.request().unusual_first) {
    for (const std::size_t board : unusual_first(table, boards)) add_map(table, boards[board], figures);
  } else {
    for (const RowList& rows : boards) add_map(table, rows, figures);
  }
}

void add_totals(const Table& table, Figures& figures) {
  if (table.find("strategy_result")) {
    figures.add_totals({"Strategy", RowMarks(table).counts()});
    figures.add_totals({"Perfect play", RowMarks(table, "outcome").counts()});
  } else if (table.find("winner")) {
    figures.add_totals({"Winners", RowMarks(table).counts()});
  }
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
      focused_groups(table, keys_except(table, {start_keys.begin(), start_keys.end()}), figures);
  if (figures.request().focus) return add_map(table, boards.at(0), figures);
  add_totals(table, figures);
  const std::vector<bool> in_overview = draw_zigzag_overviews(table, boards, figures);
  // Maps that hold only the centres would bury an overview that says the same.
  const bool only_centres = boards.size() > 6 &&
                            std::count(in_overview.begin(), in_overview.end(), false) == 0 &&
                            figures.request().condition.empty() &&
                            std::ranges::all_of(boards, [](const RowList& rows) { return rows.size() <= 4; });
  if (!only_centres) add_maps(table, boards, figures);
  if (!figures.request().graphical) return;
  const std::vector<double> sizes = board_sizes(table, boards);
  draw_zigzag_lines(table, boards, figures);
  add_cost_plots(table, "cells", [&](std::size_t row) { return sizes[row]; }, figures);
}

}  // namespace gamesweep::jobs
