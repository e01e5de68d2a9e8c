#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include <map>
#include <random>

#include "solver/placement/engine.hpp"
#include "solver/placement/games.hpp"
#include "solver/values/notation.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/support/trials.hpp"

namespace gamesweep::placement {
namespace {

using values::Nimber;
using values::ShortGame;

Field grid(int rows, int cols) { return Field(boards::Lattice{{rows, cols}}); }

class Placements : public testing::Test {
 protected:
  // Over whole positions, with nothing left out.
  ShortGame plain_value(const MoveGraph& graph) {
    std::map<std::array<std::uint64_t, 8>, ShortGame> known;
    const std::function<ShortGame(const MoveSet&)> value = [&](const MoveSet& position) {
      if (const auto found = known.find(position.words); found != known.end()) return found->second;
      values::CanonicalForms::Options options;
      for (const Player player : values::both_players) {
        (position & graph.moves_of(player)).for_each([&](std::size_t move) {
          options[index(player)].push_back(value(position - graph.conflicts(move)));
        });
      }
      return known[position.words] = forms.with_options(options, pace);
    };
    return value(graph.all());
  }

  // Half of them keep a centre of symmetry, so that mirrors apply.
  Field random_field(int most_cells) {
    const int rows = 1 + static_cast<int>(lot() % 4);
    boards::Lattice lattice{{rows, most_cells / rows - static_cast<int>(lot() % 2)},
                            lot() % 4 == 0 ? boards::Grid::hex : boards::Grid::square};
    if (lot() % 3 == 0) lattice.wrap = static_cast<boards::Wrap>(lot() % 4);
    const std::size_t cells = boards::cell_count(lattice.shape);
    std::vector<bool> is_hole(cells);
    const bool is_symmetric = lot() % 2 == 0;
    for (auto holes = lot() % 3; holes > 0; --holes) {
      const std::size_t cell = lot() % cells;
      is_hole[cell] = is_hole[is_symmetric ? cells - 1 - cell : cell] = true;
    }
    for (std::size_t cell = 0; cell < cells; ++cell) {
      if (is_hole[cell]) lattice.holes.push_back(boards::cell_at(cell));
    }
    return Field(lattice);
  }

  std::unique_ptr<Engine> engine(std::size_t moves = 100, EngineOptions options = {}) {
    return Engine::make(moves, forms.store(), options);
  }

  MemoryPool memory{std::size_t{1} << 30};
  Budget unlimited;
  Pace pace{unlimited};
  values::CanonicalForms forms{memory};
  std::mt19937 lot{1978};
};

TEST_F(Placements, NimbersAgreeWithBruteForce) {
  const std::array engines{engine(), engine(200, {.prunes = false}), engine(400)};
  const std::vector<Tile> corners = turned_every_way({{0, 0}, {0, 1}, {1, 0}});
  for (int turn = 0; turn < trials(120); ++turn) {
    const MoveGraph graph = turn % 3 == 0   ? arc_kayles(random_field(14))
                            : turn % 3 == 1 ? node_kayles(random_field(20))
                                            : tiling(random_field(15), {corners, corners});
    const Nimber expected = forms[plain_value(graph)].nimber;
    for (const auto& solver : engines) {
      const BoardNumber board = solver->add_board(graph);
      const Nimber guess{lot() % 4};
      ASSERT_EQ(solver->has_nimber(board, graph.all(), guess, unlimited), guess == expected) << turn;
      ASSERT_EQ(solver->nimber(board, graph.all(), unlimited), expected) << turn;
    }
  }
}

TEST_F(Placements, ValuesAndWinnersAgreeWithBruteForce) {
  const std::array engines{engine(), engine(200, {.prunes = false})};
  const std::array besides{"0", "0", "*", "1/2", "-1", "{1|-2}", "^", "{0||0|-1}"};
  const Tile level{{0, 0}, {0, 1}};
  const Tile upright{{0, 0}, {1, 0}};
  for (int turn = 0; turn < trials(160); ++turn) {
    const MoveGraph graph = turn % 4 == 0   ? domineering(random_field(17))
                            : turn % 4 == 1 ? col(random_field(10))
                            : turn % 4 == 2 ? snort(random_field(10))
                                            : tiling(random_field(14), {{{level, upright}, {level}}});
    const ShortGame expected = plain_value(graph);
    const ShortGame beside = read_value(besides[lot() % besides.size()], forms, pace);
    for (const auto& solver : engines) {
      const BoardNumber board = solver->add_board(graph);
      for (const Player mover : values::both_players) {
        ASSERT_EQ(solver->wins_moving_first(board, graph.all(), beside, mover, unlimited),
                  forms.wins_moving_first(forms.sum(expected, beside, pace), mover))
            << turn;
      }
      ASSERT_EQ(solver->value(board, graph.all(), unlimited), expected) << turn;
    }
  }
}

TEST_F(Placements, AMirrorSettlesABoardWithoutASearch) {
  const auto solver = engine(400);
  const MoveGraph cram = arc_kayles(grid(10, 12));
  EXPECT_EQ(solver->nimber(solver->add_board(cram), cram.all(), unlimited), Nimber::zero);
  const MoveGraph even = col(grid(9, 10));
  EXPECT_EQ(solver->value(solver->add_board(even), even.all(), unlimited), ShortGame::zero);
  EXPECT_EQ(solver->nodes(), 0U);
}

TEST_F(Placements, ABoardBeyondTheLimitIsRefused) {
  EXPECT_EQ(node_kayles(grid(1, most_moves)).size(), most_moves);
  EXPECT_THROW(node_kayles(grid(1, most_moves + 1)), std::length_error);
  EXPECT_THROW(engine(100)->add_board(arc_kayles(grid(9, 9))), std::length_error);
}

TEST_F(Placements, AStoppedSearchGoesOnFromItsSave) {
  const MoveGraph graph = arc_kayles(grid(3, 11));
  const auto whole = engine();
  const Nimber expected = whole->nimber(whole->add_board(graph), graph.all(), unlimited);
  ProgressBuffer saved;
  std::uint64_t nodes = 0;
  for (int slice = 0;; ++slice) {
    ASSERT_LT(slice, 8);
    const auto solver = engine();
    solver->restore(saved);
    Budget fifth(unlimited, whole->nodes() / 5);
    try {
      EXPECT_EQ(solver->nimber(solver->add_board(graph), graph.all(), fifth), expected);
      EXPECT_GE(slice, 3);
      EXPECT_LT(nodes + solver->nodes(), whole->nodes() * 3 / 2);
      return;
    } catch (const Interrupted&) {
      nodes += solver->nodes();
      solver->save(saved = {});
    }
  }
}

TEST(PlainThreads, ShareABoard) {
  MemoryPool memory(std::size_t{1} << 30);
  Budget unlimited;
  const auto store = std::make_shared<values::FormStore>(memory);
  const auto alone = Engine::make(100, store, {.plain_threads = 1});
  const auto team = Engine::make(100, store, {.plain_threads = 3});
  const auto answers = [&](Engine& solver) {
    const MoveGraph cram = arc_kayles(grid(3, 10));
    const MoveGraph small = domineering(grid(4, 5));
    const MoveGraph large = domineering(grid(5, 6));
    return std::tuple(
        solver.nimber(solver.add_board(cram), cram.all(), unlimited),
        solver.value(solver.add_board(small), small.all(), unlimited),
        solver.wins_moving_first(solver.add_board(large), large.all(), {}, Player::left, unlimited));
  };
  // Keeps oneTBB's own threads, which ThreadSanitizer cannot follow, out of the tables' growth.
  tbb::task_arena(1).execute([&] { EXPECT_EQ(answers(*team), answers(*alone)); });
}

}  // namespace
}  // namespace gamesweep::placement
