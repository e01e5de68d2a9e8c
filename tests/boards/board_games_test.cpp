// The board games against rules that are written from the cells, and know nothing of move graphs.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <random>

#include "jobs/games/boards/games.hpp"
#include "jobs/positions/sweeps.hpp"
#include "solver/placement/games.hpp"
#include "solver/placement/position.hpp"
#include "tests/positions/conformance.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::jobs {
namespace {

using positions::BruteForce;
using positions::endless;
using positions::test_memory;
using values::Player;
using Marks = std::string;  // `.`, `#`, `L` or `R` for each cell.
using NamedMoves = std::map<std::string, Marks>;
using Offsets = std::vector<std::pair<int, int>>;

struct Paper {
  int rows = 1;
  int cols = 1;
  std::string grid = "square";
  std::string wrap = "none";
  Marks marks;

  // -1 beyond the edge.
  [[nodiscard]] int step(int cell, int down, int across) const {
    int row = cell / cols + down;
    int col = cell % cols + across;
    if (wrap == "both") row = (row + 100 * rows) % rows;
    if (wrap != "none") col = (col + 100 * cols) % cols;
    return row < 0 || row >= rows || col < 0 || col >= cols ? -1 : row * cols + col;
  }

  [[nodiscard]] std::set<int> neighbours(int cell) const {
    Offsets ways{{0, 1}, {1, 0}};
    if (grid != "square") ways.emplace_back(1, 1);
    if (grid == "king" || grid == "queen") ways.emplace_back(1, -1);
    const int reach = grid == "queen" ? rows * cols : 1;
    std::set<int> found;
    for (const auto& [down, across] : ways) {
      for (int length = -reach; length <= reach; ++length)
        found.insert(step(cell, length * down, length * across));
    }
    found.erase(-1);
    found.erase(cell);
    return found;
  }

  [[nodiscard]] std::string name(const std::set<int>& cells) const {
    std::string text;
    for (const int cell : cells)
      text += fmt::format("{}{},{}", text.empty() ? "" : "-", cell / cols, cell % cols);
    return text;
  }

  void cover(const Marks& now, const std::set<int>& cells, NamedMoves& moves) const {
    if (std::ranges::any_of(cells, [&](int cell) { return cell < 0 || now[cell] != '.'; })) return;
    Marks& next = moves[name(cells)] = now;
    for (const int cell : cells) next[cell] = '#';
  }

  [[nodiscard]] NamedMoves tilings(const Marks& now, const std::vector<Offsets>& tiles) const {
    NamedMoves moves;
    for (const Offsets& tile : tiles) {
      for (int cell = 0; cell < rows * cols; ++cell) {
        std::set<int> cells;
        for (const auto& [down, across] : tile) cells.insert(step(cell, down, across));
        if (cells.size() == tile.size()) cover(now, cells, moves);
      }
    }
    return moves;
  }

  [[nodiscard]] NamedMoves pairs(const Marks& now) const {
    NamedMoves moves;
    for (int cell = 0; cell < rows * cols; ++cell) {
      for (const int beside : neighbours(cell)) cover(now, {cell, beside}, moves);
    }
    return moves;
  }

  [[nodiscard]] NamedMoves takings(const Marks& now) const {
    NamedMoves moves;
    for (int cell = 0; cell < rows * cols; ++cell) {
      if (now[cell] != '.') continue;
      cover(now, {cell}, moves);
      for (const int beside : neighbours(cell)) moves[name({cell})][beside] = '#';
    }
    return moves;
  }

  [[nodiscard]] NamedMoves colourings(const Marks& now, char own, char avoided) const {
    NamedMoves moves;
    for (int cell = 0; cell < rows * cols; ++cell) {
      if (now[cell] == '.' &&
          std::ranges::none_of(neighbours(cell), [&](int beside) { return now[beside] == avoided; }))
        (moves[name({cell})] = now)[cell] = own;
    }
    return moves;
  }

  [[nodiscard]] std::vector<std::string> words(std::vector<std::string> more) const {
    std::string map;
    for (int row = 0; row < rows; ++row) map += (row == 0 ? "" : "/") + marks.substr(row * cols, cols);
    more.insert(more.end(), {"board=" + map, "grid=" + grid, "wrap=" + wrap});
    return more;
  }
};

Paper random_paper(std::mt19937& lot, int most_cells, bool has_grids, std::string_view others = "#") {
  Paper paper{.rows = 1 + static_cast<int>(lot() % 3)};
  paper.cols = most_cells / paper.rows;
  if (has_grids) paper.grid = std::array{"square", "square", "king", "hex", "queen"}[lot() % 5];
  paper.wrap = std::array{"none", "none", "cols", "both"}[lot() % 4];
  paper.marks.assign(static_cast<std::size_t>(paper.rows) * paper.cols, '.');
  for (auto count = lot() % 4; count > 0; --count)
    paper.marks[lot() % paper.marks.size()] = others[lot() % others.size()];
  return paper;
}

struct OneBoard {
  OneBoard(const std::string& name, const std::vector<std::string>& words) {
    static const Games games = board_games();
    const Game& game = *find_game(name, games);
    sweep = plan_positions(game, Parameters::from_words(words, game.keys));
    workspace = sweep->open_workspace(0, test_memory());
    context.workspace = workspace.get();
  }

  positions::PositionPtr start() { return sweep->played_position(0, context); }
  std::uint64_t nodes() { return solver_of<placement::Tables>(context)->nodes(); }

  std::unique_ptr<PositionSweep> sweep;
  std::unique_ptr<Workspace> workspace;
  JobContext context{nullptr, endless(), test_memory()};
};

void expect_impartial(const std::string& game, const std::vector<std::string>& keys, bool has_grids,
                      const std::function<NamedMoves(const Paper&, const Marks&)>& rules) {
  std::mt19937 lot(1978);
  for (int turn = 0; turn < 16; ++turn) {
    const Paper paper = random_paper(lot, game == "node-kayles" ? 12 : 9, has_grids);
    std::vector<std::string> words = paper.words(keys);
    SCOPED_TRACE(fmt::format("{}", fmt::join(words, " ")));
    BruteForce<Marks> brute([&](const Marks& now) { return rules(paper, now); });
    const int depth = turn == 0 ? 1 : 0;
    brute.expect_same(*OneBoard(game, words).start(), paper.marks, depth);
    words.emplace_back("misere=true");
    brute.in_misere_play().expect_same(*OneBoard(game, words).start(), paper.marks, depth);
    words.back() = "values=outcome";
    const std::vector<positions::Move> wins = OneBoard(game, words).start()->winning_moves(1);
    ASSERT_EQ(wins.empty(), brute.grundy(paper.marks) == 0);
    for (const positions::Move& win : wins)
      EXPECT_EQ(brute.grundy(brute.moves(paper.marks).at(win.name)), 0U);
  }
}

void expect_partisan(const std::string& game, std::vector<std::string> keys,
                     const std::function<NamedMoves(const Paper&, const Marks&, Player)>& rules) {
  std::mt19937 lot(1976);
  const bool colours = game == "col" || game == "snort";
  keys.emplace_back();
  for (int turn = 0; turn < 16; ++turn) {
    const Paper paper = colours ? random_paper(lot, 9, true, "#LR") : random_paper(lot, 12, false);
    keys.back() = turn % 2 == 0 ? "values=outcome" : "values=canonical";
    SCOPED_TRACE(fmt::format("{}", fmt::join(paper.words(keys), " ")));
    auto brute = positions::taking_turns<Marks>(
        [&](const Marks& now, Player mover) { return rules(paper, now, mover); }, values::Convention::normal);
    positions::expect_both_sides(brute, *OneBoard(game, paper.words(keys)).start(), paper.marks,
                                 turn < 2 ? 1 : 0);
  }
}

TEST(BoardGames, CramConforms) { expect_impartial("cram", {}, true, &Paper::pairs); }

TEST(BoardGames, NodeKaylesConforms) { expect_impartial("node-kayles", {}, true, &Paper::takings); }

TEST(BoardGames, ATurnedTileConforms) {
  expect_impartial("placement", {"tiles=.#/.."}, false, [](const Paper& paper, const Marks& now) {
    return paper.tilings(now, {{{0, 0}, {0, 1}, {1, 0}},
                               {{0, 0}, {0, 1}, {-1, 0}},
                               {{0, 0}, {0, -1}, {1, 0}},
                               {{0, 0}, {0, -1}, {-1, 0}}});
  });
}

TEST(BoardGames, DomineeringConforms) {
  expect_partisan("domineering", {}, [](const Paper& paper, const Marks& now, Player mover) {
    return paper.tilings(now, {{{0, 0}, mover == Player::left ? std::pair(1, 0) : std::pair(0, 1)}});
  });
}

TEST(BoardGames, TilesOfEachPlayerConform) {
  expect_partisan("placement", {"left=../#.", "right=.#.", "tiles=..."},
                  [](const Paper& paper, const Marks& now, Player mover) {
                    const Offsets own =
                        mover == Player::left ? Offsets{{0, 0}, {0, 1}, {1, 1}} : Offsets{{0, 0}, {0, 2}};
                    return paper.tilings(now, {own, {{0, 0}, {0, 1}, {0, 2}}, {{0, 0}, {1, 0}, {2, 0}}});
                  });
}

TEST(BoardGames, ColAndSnortConform) {
  for (const bool is_col : {true, false}) {
    expect_partisan(is_col ? "col" : "snort", {}, [&](const Paper& paper, const Marks& now, Player mover) {
      return paper.colourings(now, "LR"[index(mover)], "LR"[index(is_col ? mover : other(mover))]);
    });
  }
}

TEST(BoardGames, AWinningMoveCostsNoSecondSearch) {
  for (const auto& [game, shape, values] : {std::tuple("cram", "3x10", "grundy"),
                                            {"cram", "3x9", "outcome"},
                                            {"domineering", "6x6", "outcome"},
                                            {"domineering", "7x3", "canonical"}}) {
    OneBoard board(game, {fmt::format("shape={}", shape), fmt::format("values={}", values)});
    const positions::PositionPtr start = board.start();
    ASSERT_EQ(start->outcome(), Outcome::first) << shape;
    const std::uint64_t searched = board.nodes();
    ASSERT_EQ(start->winning_moves(1).size(), 1U);
    EXPECT_LT(board.nodes() - searched, searched / 2) << shape;
  }
}

TEST(BoardGames, AFamilyMayHaveMoreBoardsThanAnEngine) {
  placement::Tables tables({.most_moves = 7}, test_memory());
  const placement::MoveGraph path = placement::node_kayles(placement::Field(boards::Lattice{{1, 3}}.board()));
  const auto first = tables.seat(path);
  std::vector<placement::Placement> moves(7);
  for (std::size_t cell = 0; cell < moves.size(); ++cell) moves[cell].cells = {boards::cell_at(cell)};
  for (std::size_t edges = 0; edges < placement::Engine::most_boards; ++edges) {
    tables.seat(placement::MoveGraph(moves, [&](const auto& later, const auto& earlier) {
      const std::size_t high = index(later.cells[0]);
      return (edges >> (high * (high - 1) / 2 + index(earlier.cells[0])) & 1U) != 0;
    }));
  }
  const auto last = tables.seat(path);
  EXPECT_EQ(first->nimber(path.all(), endless()), values::Nimber{2});
  EXPECT_EQ(tables.nodes(), 0U);  // Those were the earlier engine's.
  EXPECT_EQ(last->nimber(path.all(), endless()), values::Nimber{2});
  EXPECT_GT(tables.nodes(), 0U);
}

std::size_t saved_bytes(const Workspace& workspace) {
  struct Counter : ProgressWriter {
    void write(std::span<const std::byte> written) override { bytes += written.size(); }
    std::size_t bytes = 0;
  } counter;
  workspace.save(counter);
  return counter.bytes;
}

// The sample holds the workspaces of these positions, each after it was solved.
TEST(BoardGames, TakeUpTheSampleOfTheirLayout) {
  ProgressBuffer sample = sample_progress("boards-1.bin");
  for (const auto& [game, shape, key] : {std::tuple("cram", "3x4", "misere=false"),
                                         {"cram", "2x4", "misere=true"},
                                         {"domineering", "4x5", "values=outcome"},
                                         {"snort", "2x3", "values=canonical"},
                                         {"node-kayles", "3x17", "values=outcome"}}) {
    const std::vector<std::string> words{fmt::format("shape={}", shape), key};
    OneBoard restored(game, words);
    restored.workspace->restore(sample);
    const std::size_t before = saved_bytes(*restored.workspace);
    OneBoard fresh(game, words);
    EXPECT_EQ(restored.start()->outcome(), fresh.start()->outcome()) << game;
    if (std::string_view(key) == "misere=false") {
      EXPECT_EQ(restored.start()->grundy(), values::Nimber{1});
    }
    EXPECT_EQ(restored.nodes(), 0U) << game;
    EXPECT_EQ(saved_bytes(*restored.workspace), before) << game;
  }
}

}  // namespace
}  // namespace gamesweep::jobs
