#include "jobs/report/terminal/text_figures.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "jobs/game/charts.hpp"

namespace gamesweep::jobs {
namespace {

std::string printed(const std::vector<Figure>& figures, std::size_t width = 80) {
  std::ostringstream out;
  print_figures(out, figures, {.width = width});
  return out.str();
}

Figure small_board(Tiling tiling, const std::string& title = "") {
  using enum Mark;
  return {.title = title,
          .content = BoardFigure{tiling, {2, 3}, {goal_a, first, draw, second, unknown, goal_b}}};
}

TEST(TextFigures, BoardsStandSideBySideUntilTheLineIsFull) {
  const Figure board = small_board(Tiling::square, "2x3");
  EXPECT_EQ(printed({board, board, board}, 20),
            "2x3        2x3\n"
            "  0 1 2      0 1 2\n"
            "0 A F D    0 A F D\n"
            "1 S ? B    1 S ? B\n"
            "\n"
            "2x3\n"
            "  0 1 2\n"
            "0 A F D\n"
            "1 S ? B\n");
}

TEST(TextFigures, HexRowsLeanTowardsTheirNeighbours) {
  EXPECT_EQ(printed({small_board(Tiling::hex_left)}),
            "    0   1   2\n"
            "  0 A   F   D\n"
            "1 S   ?   B\n");
}

TEST(TextFigures, AHoneycombShowsItsEdges) {
  EXPECT_EQ(printed({small_board(Tiling::honeycomb)}),
            "  0   1   2\n"
            "0 A---F---D\n"
            "  |       |\n"
            "1 S---?---B\n");
}

TEST(TextFigures, AWideBoardSaysThatItIsCut) {
  const Figure wide{.content = BoardFigure{Tiling::square, {1, 100}, std::vector(100, Mark::first)}};
  EXPECT_TRUE(printed({wide}, 42).ends_with("(20 of 100 columns)\n"));
}

TEST(TextFigures, AWideBoardIsCutAroundItsRarestStart) {
  BoardFigure board{Tiling::square, {1, 100}, std::vector(100, Mark::first)};
  board.table_rows.resize(100);
  board.marks[75] = Mark::draw;
  EXPECT_EQ(printed({{.content = board}}, 22),
            "  70  72  74  76  78\n"
            "0 F F F F F D F F F F\n"
            "(10 of 100 columns)\n");
}

TEST(TextFigures, ARouteMarksEachRepeatOfItsPeriod) {
  const Route route{.marks = std::vector(8, Mark::first), .preperiod = 2, .period = 3};
  EXPECT_EQ(printed({{.content = route}}), "0: F F|F F F|F F F\n");
}

TEST(Charts, AHeatMapAveragesBlocksAndKeepsGaps) {
  const Axis axis{"n", {10, 11, 12, 13}};
  const GridValue value = [](std::size_t row, std::size_t col) {
    return row >= 2 && col >= 2 ? std::nan("") : static_cast<double>(row * 4 + col);
  };
  const HeatMap whole = heat_map_whole(axis, axis, value, 2);
  EXPECT_FALSE(whole.exact);
  EXPECT_EQ(whole.rows.values, (std::vector<std::int64_t>{10, 12}));
  EXPECT_EQ(whole.values[1], 4.5);
  EXPECT_TRUE(std::isnan(whole.values[3]));
  EXPECT_EQ(printed({{.content = heat_map_window(axis, axis, value, 3)}}),
            "n\\n 10 11 12\n"
            " 10  0  1  2\n"
            " 11  4  5  6\n"
            " 12  8  9  ?\n");
}

TEST(Route, ShowsTheWinnerWhereTheValueIsNotKnown) {
  const Route route{.marks = {Mark::first, Mark::first}, .numbers = {2, Table::empty_integer}};
  EXPECT_EQ(route.text(0), "2");
  EXPECT_EQ(route.text(1), "F");
}

TEST(Charts, GroupsKeepTheOrderOfTheirFirstRows) {
  Table table({{.name = "name", .type = ColumnType::text}});
  for (const char* name : {"b", "b", "a", "b", "", "a"}) table.append({name});
  EXPECT_EQ(group_rows(table, {0}), (std::vector<RowList>{{0, 1, 3}, {2, 5}, {4}}));
}

TEST(Marks, NoTwoInOneFigureShareALetter) {
  // The moves of one position stand beside nothing but its own marks.
  const auto rates_a_move = [](Mark mark) { return mark >= Mark::move_wins && mark <= Mark::move_loses; };
  const auto is_in_a_duel = [](Mark mark) {
    return mark >= Mark::unknown && mark != Mark::goal_c && mark != Mark::goal_d;
  };
  // A board of Col, Snort or tiles has nothing else but free cells and holes.
  const auto is_placed = [](Mark mark) { return mark >= Mark::left_colour; };
  for (const Mark a : listed(MarkSet().set())) {
    for (const Mark b : listed(MarkSet().set())) {
      const bool never_together = (a == Mark::draw && b == Mark::goal_d) ||          // Two players, and four.
                                  (a == Mark::strategy_loses && b == Mark::left) ||  // Different games.
                                  (a == Mark::nobody && b == Mark::next);
      if (rates_a_move(a) != rates_a_move(b) && !is_in_a_duel(a) && !is_in_a_duel(b)) continue;
      if (is_placed(b) && b <= Mark::taken && !is_placed(a)) continue;
      EXPECT_TRUE(a >= b || never_together || style_of(a).letter != style_of(b).letter);
    }
  }
}

}  // namespace
}  // namespace gamesweep::jobs
