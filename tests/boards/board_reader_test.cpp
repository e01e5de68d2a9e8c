// Boards as a game other than Zigzag reads them.
#include "jobs/boards/board_reader.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "jobs/boards/board_columns.hpp"

namespace gamesweep::jobs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<GivenBoard> boards_of(const std::vector<std::string>& words, Skips& skips) {
  std::vector<GivenBoard> found;
  read_boards(Parameters::from_words(words, with_board_keys({})),
              {.legend = {.marks = "LR", .meaning = "a colour as `L` or `R`"}}, skips,
              [&](GivenBoard board) { found.push_back(std::move(board)); });
  return found;
}

TEST(BoardReader, AMapHasTheMarksOfItsGame) {
  Skips skips;
  const GivenBoard board = boards_of({"board=L.#/.rL"}, skips).at(0);
  EXPECT_EQ(board.spec.board_text(), "..#/...");
  EXPECT_THAT(board.map->cells_marked('l'), ElementsAre(boards::cell_at(0), boards::cell_at(5)));
  EXPECT_THAT(board.map->cells_marked('r'), ElementsAre(boards::cell_at(4)));
  EXPECT_THAT([&] { boards_of({"board=L..\n.S.\n"}, skips); },
              ThrowsMessage<ConfigError>(HasSubstr("a colour as")));
}

TEST(BoardReader, TwoMapsAreNotReadAsOne) {
  Skips skips;
  for (const char* maps : {"..\n..\n\n..\n.#", "# first\n..\n..\n# second\n..\n.#", "../..\n../.#",
                           "# first\n...\n# second\n..#"}) {
    EXPECT_THAT([&] { boards_of({std::string("board=") + maps}, skips); },
                ThrowsMessage<ConfigError>(HasSubstr("one map or several")));
  }
  for (const char* map : {"# above\n..\n..\n.#\n# below", "../../\n.#", "..\n\n..\n\n.#"})
    EXPECT_EQ(boards_of({std::string("board=") + map}, skips).at(0).spec.board_text(), "../../.#") << map;
}

TEST(BoardReader, OnlyAGameWithStripsTakesAnyLength) {
  Skips skips;
  EXPECT_THAT([&] { boards_of({"rows=3", "cols=1000000"}, skips); },
              ThrowsMessage<ConfigError>(HasSubstr("at most 1048576 cells")));
  EXPECT_THROW(boards_of({"rows=3", "cols=all"}, skips), ConfigError);
}

TEST(BoardReader, EachBoardComesBackFromItsKeys) {
  Skips skips;
  const std::vector<GivenBoard> given =
      boards_of({"shape=3x4,2x2x2", "grid=king,hex", "wrap=none,cols"}, skips);
  EXPECT_EQ(given.size(), 5U);
  EXPECT_EQ(skips.count, 3U);
  BoardColumns columns;
  for (const GivenBoard& board : given) columns.include(board.spec);
  Table table(columns.columns());
  for (const GivenBoard& board : given) {
    Row key;
    columns.append_key(board.spec, key);
    table.append(key);
    EXPECT_EQ(board_of_row(table, table.size() - 1, Notation::numbers).value().lattice(),
              board.spec.lattice());
  }
}

}  // namespace
}  // namespace gamesweep::jobs
