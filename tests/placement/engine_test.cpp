#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include <map>
#include <random>
#include <set>

#include "solver/placement/engine.hpp"
#include "solver/placement/games.hpp"
#include "solver/values/notation.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/support/trials.hpp"
#include "tests/support/vector_levels.hpp"

namespace gamesweep::placement {
namespace {

using values::Nimber;
using values::ShortGame;

Field grid(int rows, int cols) { return Field(boards::Lattice{{rows, cols}}); }

class Placements : public testing::Test {
 protected:
  // Over whole positions, with nothing left out.
  ShortGame plain_value(const MoveGraph& graph) { return plain_value(graph, graph.all()); }
  ShortGame plain_value(const MoveGraph& graph, const MoveSet& start) {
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
    return value(start);
  }

  // Half of them keep a centre of symmetry, so that mirrors apply.
  Field random_field(int most_cells) {
    const int rows = 1 + static_cast<int>(lot() % 4);
    boards::Lattice lattice{
        {rows, most_cells / rows - static_cast<int>(lot() % 2)},
        std::array{boards::Grid::hex, boards::Grid::queen, boards::Grid::square}[std::min(lot() % 6, 2UL)]};
    if (lot() % 2 == 0) std::ranges::reverse(lattice.shape);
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

  // The board on each engine that can take it, with and without pruning. Engines are kept, as in a sweep.
  std::vector<std::unique_ptr<BoardSolver>> solvers(const MoveGraph& graph) {
    std::vector<std::unique_ptr<BoardSolver>> all;
    for (const EngineKind& kind :
         {EngineKind::of(graph), EngineKind{.most_moves = 200}, EngineKind{.most_moves = 400}}) {
      for (const bool prunes : {true, false}) {
        std::shared_ptr<Engine>& engine = engines[{kind.flat, kind.most_moves, prunes}];
        if (!engine)
          engine = Engine::make(kind, forms.store(), {.prunes = prunes, .order = prunes ? 0U : 1U});
        all.push_back(engine->seat(graph));
      }
    }
    return all;
  }

  std::shared_ptr<Engine> engine_for(const MoveGraph& graph, SearchOptions options = {.plain_threads = 1}) {
    return Engine::make(EngineKind::of(graph), forms.store(), options);
  }

  MemoryPool memory{std::size_t{1} << 30};
  Budget unlimited;
  Pace pace{unlimited};
  values::CanonicalForms forms{memory};
  std::map<std::tuple<std::optional<FlatKind>, std::size_t, bool>, std::shared_ptr<Engine>> engines;
  std::mt19937 lot{1978};
};

TEST_F(Placements, NimbersAgreeWithBruteForce) {
  const std::vector<Tile> corners = turned_every_way({{0, 0}, {0, 1}, {1, 0}});
  at_every_level([&] {
    engines.clear();
    for (int turn = 0; turn < trials(48); ++turn) {
      const MoveGraph graph = turn % 3 == 0   ? arc_kayles(random_field(12))
                              : turn % 3 == 1 ? node_kayles(random_field(20))
                                              : tiling(random_field(15), {corners, corners});
      const Nimber expected = forms[plain_value(graph)].nimber;
      for (const auto& solver : solvers(graph)) {
        const Nimber guess{lot() % 7};
        ASSERT_EQ(solver->has_nimber(graph.all(), guess, unlimited), guess == expected) << turn;
        ASSERT_EQ(solver->nimber(graph.all(), unlimited), expected) << turn;
      }
    }
  });
}

TEST_F(Placements, ValuesAndWinnersAgreeWithBruteForce) {
  const std::array besides{"0", "0", "*", "1/2", "-1", "{1|-2}", "^", "{0||0|-1}"};
  const Tile level{{0, 0}, {0, 1}};
  const Tile upright{{0, 0}, {1, 0}};
  at_every_level([&] {
    engines.clear();
    for (int turn = 0; turn < trials(48); ++turn) {
      const MoveGraph graph = turn % 4 == 0   ? domineering(random_field(19))
                              : turn % 4 == 1 ? col(random_field(10))
                              : turn % 4 == 2 ? snort(random_field(10))
                                              : tiling(random_field(14), {{{level, upright}, {level}}});
      const ShortGame expected = plain_value(graph);
      const ShortGame beside = read_value(besides[lot() % besides.size()], forms, pace);
      for (const auto& solver : solvers(graph)) {
        for (const Player mover : values::both_players) {
          ASSERT_EQ(solver->wins_moving_first(graph.all(), beside, mover, unlimited),
                    forms.wins_moving_first(forms.sum(expected, beside, pace), mover))
              << turn;
        }
        ASSERT_EQ(solver->value(graph.all(), unlimited), expected) << turn;
      }
    }
  });
}

// Late positions of boards that fill a frame, for each length of line.
TEST_F(Placements, FlatBoardsAgreeWithGraphs) {
  const std::array<std::array<int, 2>, 13> shapes{{{1, 64},
                                                   {32, 1},
                                                   {2, 32},
                                                   {21, 2},
                                                   {3, 32},
                                                   {16, 3},
                                                   {4, 21},
                                                   {21, 5},
                                                   {6, 16},
                                                   {8, 7},
                                                   {16, 7},
                                                   {9, 12},
                                                   {10, 10}}};
  for (int turn = 0; turn < trials(156); ++turn) {
    const auto [rows, cols] = shapes[static_cast<std::size_t>(turn) % shapes.size()];
    const MoveGraph graph = std::array{arc_kayles, node_kayles,
                                       domineering}[static_cast<std::size_t>(turn % 3)](grid(rows, cols));
    ASSERT_TRUE(EngineKind::of(graph).flat) << turn;
    MoveSet position = graph.all();
    while (std::ranges::any_of(components_of(graph, position),
                               [](const MoveSet& part) { return part.count() > 22; }) ||
           position.count() > 50) {
      if (const std::size_t move = lot() % graph.size(); position.test(move))
        position -= graph.conflicts(move);
    }
    const auto all = solvers(graph);
    if (graph.is_impartial()) {
      ASSERT_EQ(all[0]->nimber(position, unlimited), all[3]->nimber(position, unlimited)) << turn;
      continue;
    }
    const ShortGame value = all[3]->value(position, unlimited);
    ASSERT_EQ(all[0]->value(position, unlimited), value) << turn;
    const ShortGame against = forms.simple({-forms[value].lower.number()});
    for (const Player mover : values::both_players) {
      ASSERT_EQ(all[0]->wins_moving_first(position, against, mover, unlimited),
                forms.wins_moving_first(forms.sum(value, against, pace), mover))
          << turn;
    }
  }
}

// Large enough that many components are alike, and many only seem so.
TEST_F(Placements, FlatCramAgreesWithASearchThatDoesNotPrune) {
  for (const auto& [rows, cols] : {std::pair(3, 9), {4, 7}, {5, 5}, {2, 22}}) {
    const MoveGraph graph = arc_kayles(grid(rows, cols));
    const auto quick = engine_for(graph)->seat(graph);
    const auto plain = engine_for(graph, {.prunes = false})->seat(graph);
    for (int turn = 0; turn < trials(40); ++turn) {
      MoveSet position = graph.all();
      while (position.count() > 33) {
        if (const std::size_t move = lot() % graph.size(); position.test(move))
          position -= graph.conflicts(move);
      }
      ASSERT_EQ(quick->nimber(position, unlimited), plain->nimber(position, unlimited))
          << rows << ' ' << turn;
    }
  }
}

// Holes leave leaves and idle cells, and each square that is planted among them has two bare corners.
TEST_F(Placements, SimplifiedFlatCramAgreesWithBruteForce) {
  at_every_level([&] {
    for (const auto& [rows, cols] : {std::pair(4, 6), {9, 5}, {7, 8}, {4, 15}, {8, 9}, {7, 16}}) {
      const MoveGraph graph = arc_kayles(grid(rows, cols));
      const auto solver = engine_for(graph)->seat(graph);
      const auto below = [&](int end) { return static_cast<int>(lot() % static_cast<unsigned>(end)); };
      for (int turn = 0; turn < trials(12); ++turn) {
        const int top = below(rows - 3);
        const int left = below(cols - 4);
        std::set<std::pair<int, int>> free;
        for (int cell = 0; cell < 20; ++cell) {
          if (lot() % 5 != 0) free.emplace(top + cell / 5, left + cell % 5);
        }
        for (int squares = below(3); squares > 0; --squares) {
          const int row = top + below(3);
          const int col = left + below(4);
          const int slant = below(2);  // The bare corners are (row, col + slant) and the opposite one.
          free.insert({{row, col}, {row, col + 1}, {row + 1, col}, {row + 1, col + 1}});
          for (const auto& hole : {std::pair(row - 1, col + slant),
                                   {row, col - 1 + 3 * slant},
                                   {row + 2, col + 1 - slant},
                                   {row + 1, col + 2 - 3 * slant}})
            free.erase(hole);
        }
        const auto is_free = [&, width = static_cast<std::size_t>(cols)](Cell cell) {
          return free.contains(
              {static_cast<int>(index(cell) / width), static_cast<int>(index(cell) % width)});
        };
        MoveSet position;
        for (std::size_t move = 0; move < graph.size(); ++move) {
          if (std::ranges::all_of(graph[move].cells, is_free)) position.set(move);
        }
        const Nimber expected = forms[plain_value(graph, position)].nimber;
        const Nimber guess{lot() % 7};
        ASSERT_EQ(solver->has_nimber(position, guess, unlimited), guess == expected) << rows << ' ' << turn;
        ASSERT_EQ(solver->nimber(position, unlimited), expected) << rows << ' ' << turn;
      }
    }
  });
}

// Sparse graphs have leaves and idle cells, and each square that is planted in one has two corners.
TEST_F(Placements, ArcKaylesAgreesWithBruteForce) {
  for (int turn = 0; turn < trials(120); ++turn) {
    const std::size_t others = 5 + lot() % 6;
    std::set<std::pair<std::size_t, std::size_t>> edges;
    while (edges.size() < others) {
      if (const std::size_t first = lot() % others, second = lot() % others; first < second)
        edges.emplace(first, second);
    }
    std::size_t cells = others;
    for (auto squares = lot() % 4; squares > 0; --squares) {
      const std::array sides{lot() % cells, lot() % cells};
      for (const std::size_t corner : {cells, cells + 1})
        edges.insert({{sides[0], corner}, {sides[1], corner}});
      cells += 2;
    }
    // Anywhere among the 48 that fit.
    std::vector<Placement> moves;
    const std::size_t couples = lot() % (25 - (cells + 1) / 2);
    for (std::size_t cell = 0; cell < 2 * couples; cell += 2)
      moves.push_back({.cells = {boards::cell_at(cell), boards::cell_at(cell + 1)}});
    for (const auto& [first, second] : edges)
      moves.push_back(
          {.cells = {boards::cell_at(2 * couples + first), boards::cell_at(2 * couples + second)}});
    MoveGraph graph(moves);
    graph.declare_arc_kayles();
    ASSERT_TRUE(EngineKind::of(graph).is_of_arcs) << turn;
    MoveSet position = graph.all();
    for (std::size_t couple = 0; couple < couples; ++couple) position.reset(couple);
    const Nimber expected = forms[plain_value(graph, position)].nimber;
    const auto solver = std::move(solvers(graph).front());
    const Nimber guess{lot() % 8};
    ASSERT_EQ(solver->has_nimber(position, guess, unlimited), guess == expected) << turn;
    ASSERT_EQ(solver->nimber(position, unlimited), expected) << turn;
  }
}

TEST_F(Placements, AMirrorSettlesABoardWithoutASearch) {
  for (const MoveGraph& graph :
       {arc_kayles(grid(10, 12)), arc_kayles(grid(8, 10)), node_kayles(grid(6, 12)),
        arc_kayles(Field(boards::Lattice{{6, 8}, boards::Grid::square, {}, boards::Wrap::both}))}) {
    const auto engine = engine_for(graph);
    EXPECT_EQ(engine->seat(graph)->nimber(graph.all(), unlimited), Nimber::zero);
    EXPECT_EQ(engine->nodes(), 0U);
  }
  const MoveGraph even = col(grid(9, 10));
  const auto engine = engine_for(even);
  EXPECT_EQ(engine->seat(even)->value(even.all(), unlimited), ShortGame::zero);
  EXPECT_EQ(engine->nodes(), 0U);
}

TEST_F(Placements, AMoveToAMirrorIsTriedFirst) {
  for (const MoveGraph& graph : {arc_kayles(grid(9, 10)), arc_kayles(grid(8, 11)), arc_kayles(grid(13, 14)),
                                 node_kayles(grid(9, 11))}) {
    Budget little(unlimited, 1000);
    EXPECT_FALSE(engine_for(graph)->seat(graph)->has_nimber(graph.all(), Nimber::zero, little));
  }
}

// Each side of it is a heap of lone moves once play has begun.
TEST_F(Placements, ACrowdedGraphThatFallsApartIsQuick) {
  for (const auto& [few, many] : {std::pair<std::size_t, std::size_t>(3, 30), {10, 30}, {19, 21}}) {
    std::vector<Placement> moves(few + many);
    for (std::size_t cell = 0; cell < few + many; ++cell) moves[cell].cells = {boards::cell_at(cell)};
    const MoveGraph graph(moves, [side = few](const Placement& one, const Placement& another) {
      return (index(one.cells[0]) < side) != (index(another.cells[0]) < side);
    });
    Budget little(unlimited, 20'000);
    const std::uint64_t expected = few % 2 != many % 2 ? 2 : few % 2;
    EXPECT_EQ(engine_for(graph)->seat(graph)->nimber(graph.all(), little), Nimber{expected});
  }
}

TEST_F(Placements, TheSecondStarterOfASquareCostsNoSearch) {
  const MoveGraph graph = domineering(grid(7, 7));
  const auto engine = engine_for(graph);
  const auto solver = engine->seat(graph);
  EXPECT_TRUE(solver->wins_moving_first(graph.all(), {}, Player::left, unlimited));
  const std::uint64_t nodes = engine->nodes();
  EXPECT_TRUE(solver->wins_moving_first(graph.all(), {}, Player::right, unlimited));
  EXPECT_EQ(engine->nodes(), nodes);
}

TEST_F(Placements, Signature) {
  const auto nodes = [&](const MoveGraph& graph, std::uint32_t order = 0) {
    const auto engine = engine_for(graph, {.order = order, .plain_threads = 1});
    const auto solver = engine->seat(graph);
    graph.is_impartial() ? solver->nimber(graph.all(), unlimited) != Nimber::zero
                         : solver->wins_moving_first(graph.all(), {}, Player::left, unlimited);
    return engine->nodes();
  };
  at_every_level([&] {
    EXPECT_EQ(nodes(arc_kayles(grid(3, 9))), 2711U);
    EXPECT_EQ(nodes(arc_kayles(grid(3, 9)), 1), 2886U);
    EXPECT_EQ(nodes(arc_kayles(Field(boards::Lattice{{3, 9}}.board()))), 5875U);
    EXPECT_EQ(nodes(node_kayles(grid(3, 19))), 3835U);
    EXPECT_EQ(nodes(node_kayles(Field(boards::Lattice{{9, 9}, boards::Grid::queen}))), 612U);
    EXPECT_EQ(nodes(domineering(grid(7, 7))), 1365U);
    EXPECT_EQ(nodes(col(grid(3, 5))), 731U);
  });
}

TEST_F(Placements, ABoardBeyondTheLimitIsRefused) {
  EXPECT_EQ(node_kayles(grid(1, most_moves)).size(), most_moves);
  EXPECT_THROW(node_kayles(grid(1, most_moves + 1)), std::length_error);
  EXPECT_THROW(engine_for(col(grid(3, 3)))->seat(col(grid(9, 9))), std::length_error);
  const auto path = [](int cells) { return arc_kayles(Field(boards::Lattice{{1, cells}}.board())); };
  EXPECT_THROW(engine_for(path(48))->seat(path(49)), std::length_error);
  EXPECT_THROW(engine_for(arc_kayles(grid(3, 3)))->seat(arc_kayles(grid(4, 4))), std::length_error);
}

TEST_F(Placements, AStoppedSearchGoesOnFromItsSave) {
  for (const MoveGraph& graph :
       {arc_kayles(grid(3, 11)), node_kayles(Field(boards::Lattice{{9, 12}, boards::Grid::queen})),
        arc_kayles(Field(boards::Lattice{{3, 10}}.board()))}) {
    const auto whole = engine_for(graph);
    const Nimber expected = whole->seat(graph)->nimber(graph.all(), unlimited);
    ProgressBuffer saved;
    std::uint64_t nodes = 0;
    int slices = 0;
    for (bool is_solved = false; !is_solved;) {
      ASSERT_LT(++slices, 9);
      const auto engine = engine_for(graph);
      engine->restore(saved);
      Budget fifth(unlimited, whole->nodes() / 5);
      try {
        EXPECT_EQ(engine->seat(graph)->nimber(graph.all(), fifth), expected);
        is_solved = true;
      } catch (const Interrupted&) {
        engine->save(saved = {});
      }
      nodes += engine->nodes();
    }
    EXPECT_GE(slices, 4);
    EXPECT_LT(nodes, whole->nodes() * 3 / 2);
  }
}

TEST(PlainThreads, ShareABoard) {
  MemoryPool memory(std::size_t{1} << 30);
  Budget unlimited;
  const auto store = std::make_shared<values::FormStore>(memory);
  const auto answers = [&](std::size_t threads) {
    const auto solver = [&](const MoveGraph& graph) {
      return Engine::make(EngineKind::of(graph), store, {.plain_threads = threads})->seat(graph);
    };
    const MoveGraph cram = arc_kayles(grid(3, 9));
    const MoveGraph ring =
        arc_kayles(Field(boards::Lattice{{3, 7}, boards::Grid::square, {}, boards::Wrap::cols}));
    const MoveGraph small = domineering(grid(4, 5));
    const MoveGraph large = domineering(grid(6, 7));
    return std::tuple(solver(cram)->nimber(cram.all(), unlimited),
                      solver(ring)->nimber(ring.all(), unlimited),
                      solver(small)->value(small.all(), unlimited),
                      solver(large)->wins_moving_first(large.all(), {}, Player::right, unlimited));
  };
  // Keeps oneTBB's own threads, which ThreadSanitizer cannot follow, out of the tables' growth.
  tbb::task_arena(1).execute([&] { EXPECT_EQ(answers(3), answers(1)); });
}

}  // namespace
}  // namespace gamesweep::placement
