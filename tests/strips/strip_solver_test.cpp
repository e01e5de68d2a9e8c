#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include <map>

#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/solver.hpp"
#include "tests/strips/support.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/support/reference_zigzag.hpp"

namespace gamesweep::zigzag::strips {
namespace {

// One board of a strip, as the searches see it.
struct WholeBoard {
  WholeBoard(const Strip& strip, int cols)
      : upright(strip.upright), shape(upright ? Shape{cols, strip.rows} : Shape{strip.rows, cols}) {
    const auto length = static_cast<std::uint64_t>(cols);
    rules = {make_lattice(shape, strip.grid),
             {cell(strip.goals[0].on(length)), cell(strip.goals[1].on(length))},
             strip.stuck};
    for (int row = 0; row < strip.rows; ++row) {
      for (std::uint64_t col = 0; col < length; ++col) {
        if (const Start start{length, {row, col}}; start.is_game_of(strip)) starts.push_back(start);
      }
    }
  }

  [[nodiscard]] Cell cell(Place place) const {
    const int col = static_cast<int>(place.col);
    return cell_at(shape, upright ? Coordinates{col, place.row} : Coordinates{place.row, col});
  }

  bool upright;
  Shape shape;
  Rules rules;
  std::vector<Start> starts;
};

// Counts the outcomes that it has seen.
template <typename Search>
void compare(StripSolver& solver, const Strip& strip, const WholeBoard& board, Search search,
             std::map<Outcome, int>& seen) {
  Budget unlimited;
  const OutcomeTable table = solver.solve_all(strip, unlimited).value();
  for (const Start& start : board.starts) {
    const Cell token = board.cell(start.place);
    const StripValue value = solver.solve(strip, start, unlimited);
    ASSERT_EQ(value.outcome, search(Position{{token}})) << described(strip, start);
    ASSERT_EQ(table.at(start), value.outcome) << described(strip, start);
    ++seen[value.outcome];
    const std::vector<Cell>& moves = board.rules.board.neighbours(token);
    ASSERT_EQ(value.best_move.has_value(), !moves.empty()) << described(strip, start);
    if (!value.best_move) continue;
    const Cell move = board.cell(*value.best_move);
    ASSERT_EQ(std::ranges::count(moves, move), 1) << described(strip, start);
    ASSERT_EQ(before_move(search(Position{{token, move}})), value.outcome) << described(strip, start);
  }
}

TEST(StripSolver, AgreesWithMinimaxOnRandomStrips) {
  std::mt19937 random(1993);
  MemoryPool memory(plenty);
  StripSolver solver(memory);
  std::map<Outcome, int> seen;
  for (int trial = 0; trial < 100; ++trial) {
    const Strip strip = random_strip(random);
    for (const int cols : {1, 2, 3, 4 + static_cast<int>(random() % (strip.rows < 3 ? 7U : 3U))}) {
      const WholeBoard board(strip, cols);
      ReferenceSolver reference(board.rules);
      ASSERT_NO_FATAL_FAILURE(compare(
          solver, strip, board, [&](const Position& position) { return reference.outcome(position); }, seen));
    }
  }
  for (const Outcome outcome : {Outcome::first, Outcome::second, Outcome::draw}) EXPECT_GT(seen[outcome], 50);
}

// Plays at random, and compares each position on the way. Counts the outcomes that it has seen.
void compare_game(StripSolver& solver, const Strip& strip, int cols, std::mt19937& random,
                  std::map<Outcome, int>& seen) {
  const WholeBoard board(strip, cols);
  if (board.starts.empty()) return;
  MemoryPool memory(plenty);
  Solver search(board.rules, memory);
  Budget unlimited;
  const Start start = board.starts[random() % board.starts.size()];
  Position position{{board.cell(start.place)}};
  for (std::vector<Place> line;;) {
    const std::vector<Place> moves = legal_moves(strip, start, line);
    ASSERT_EQ(moves.size(), legal_moves(board.rules, position).size()) << described(strip, start);
    if (moves.empty()) return;
    line.push_back(moves[random() % moves.size()]);
    position.path.push_back(board.cell(line.back()));
    const Outcome outcome = solver.outcome_after(strip, start, line, unlimited);
    ++seen[outcome];
    if (outcome == Outcome::unknown) continue;
    ASSERT_EQ(outcome, search.solve(position, unlimited).outcome)
        << described(strip, start) << ", move " << line.size();
  }
}

TEST(StripSolver, AgreesWithTheSearchAfterAnyMoves) {
  std::mt19937 random(22);
  MemoryPool memory(plenty);
  StripSolver exact(memory);
  StripSolver bounded(memory, StripSolver::Method::bounds);
  std::map<Outcome, int> seen;
  for (int trial = 0; trial < 300; ++trial) {
    const Strip strip = random_strip(random);
    const unsigned most_cols = strip.has_two_colours() && strip.stuck != Stuck::wins ? 16 : 8;
    ASSERT_NO_FATAL_FAILURE(
        compare_game(exact, strip, 1 + static_cast<int>(random() % most_cols), random, seen));
  }
  EXPECT_EQ(seen[Outcome::unknown], 0);
  for (const Outcome outcome : {Outcome::first, Outcome::second, Outcome::draw}) EXPECT_GT(seen[outcome], 50);
  seen.clear();
  for (int trial = 0; trial < 40; ++trial)
    ASSERT_NO_FATAL_FAILURE(
        compare_game(bounded, diagonal_strip(3 + trial % 2), 5 + trial / 4, random, seen));
  for (const Outcome outcome : {Outcome::first, Outcome::second}) EXPECT_GT(seen[outcome], 20);
}

// These boards are longer than the ends take to repeat.
TEST(StripSolver, AgreesWithTheSearchOnLongBoards) {
  std::mt19937 random(7);
  MemoryPool memory(plenty);
  StripSolver solver(memory);
  Budget unlimited;
  std::map<Outcome, int> seen;
  for (int trial = 0; trial < 24; ++trial) {
    Strip strip = random_strip(random);
    const bool is_tuned = strip.has_two_colours() && strip.stuck != Stuck::wins;
    if (is_tuned) ++strip.rows;
    const int cols =
        is_tuned ? 16 + static_cast<int>(random() % 8) : 32 / std::max(strip.rows, 2) + trial % 2;
    const WholeBoard board(strip, cols);
    Solver search(board.rules, memory);
    const auto outcome = [&](const Position& position) { return search.solve(position, unlimited).outcome; };
    ASSERT_NO_FATAL_FAILURE(compare(solver, strip, board, outcome, seen));
  }
  EXPECT_GT(seen[Outcome::draw], 10);
}

TEST(StripSolver, AgreesWithTheSearchOnSixRowsAndOnThreeRowsOfKings) {
  MemoryPool memory(plenty);
  StripSolver solver(memory);
  Budget unlimited;
  std::map<Outcome, int> seen;
  Strip inner_goals = diagonal_strip(6);
  inner_goals.goals = {{{2, false}, {3, true}}};
  for (const auto& [strip, cols] : {std::pair(inner_goals, 9), {diagonal_strip(3, Grid::king), 8}}) {
    const WholeBoard board(strip, cols);
    Solver search(board.rules, memory);
    compare(
        solver, strip, board,
        [&](const Position& position) { return search.solve(position, unlimited).outcome; }, seen);
  }
}

TEST(StripSolver, AnswersForAnyLength) {
  MemoryPool memory(plenty);
  StripSolver solver(memory);
  Budget unlimited;
  EXPECT_EQ(solver.solve(diagonal_strip(5), {max_length - 1, {2, 76}}, unlimited).outcome, Outcome::second);
  const StripValue value = solver.solve(diagonal_strip(5), {max_length - 1, {2, max_length - 3}}, unlimited);
  EXPECT_EQ(value.outcome, Outcome::first);
  EXPECT_TRUE(diagonal_strip(5).are_neighbours({2, max_length - 3}, value.best_move.value()));
}

// A change to this count is a change to the method.
TEST(StripSolver, Signature) {
  MemoryPool memory(plenty);
  Budget unlimited;
  StripSolver solver(memory);
  ASSERT_TRUE(tbb::task_arena(1).execute([&] { return solver.solve_all(diagonal_strip(5), unlimited); }));
  EXPECT_EQ(solver.steps(), 63513U);
}

TEST(StripSolver, GoesOnFromSavedProgress) {
  MemoryPool memory(plenty);
  const Strip strip = diagonal_strip(5);
  Budget unlimited;
  StripSolver whole(memory);
  const OutcomeTable expected = whole.solve_all(strip, unlimited).value();

  StripSolver first(memory);
  ProgressBuffer progress;
  std::atomic<bool> stop = false;
  Budget budget(&stop);
  int saves = 0;
  budget.save_every({}, [&] { stop = ++saves == 22; });
  EXPECT_FALSE(first.solve_all(strip, budget));
  EXPECT_EQ(first.solve(strip, {1001, {2, 500}}, budget).outcome, Outcome::unknown);
  first.save(progress);

  StripSolver second(memory);
  second.restore(progress);
  EXPECT_EQ(second.solve_all(strip, unlimited).value().outcomes, expected.outcomes);
  EXPECT_LT(second.steps(), whole.steps());
}

TEST(StripSolver, ReadsTheSampleOfSavedProgress) {
  MemoryPool memory(plenty);
  Budget unlimited;
  StripSolver fresh(memory);
  const OutcomeTable expected = fresh.solve_all(diagonal_strip(3), unlimited).value();
  ProgressBuffer sample = sample_progress("zigzag-strips-1.bin");
  StripSolver restored(memory);
  restored.restore(sample);
  EXPECT_EQ(restored.solve_all(diagonal_strip(3), unlimited).value().outcomes, expected.outcomes);
  EXPECT_LT(restored.steps(), fresh.steps());
}

TEST(StripSolver, KeepsToItsMemoryAndGivesItBack) {
  MemoryPool memory(100'000);
  Budget unlimited;
  EXPECT_THROW(StripSolver(memory).solve_all(diagonal_strip(6), unlimited), OutOfBudget);
  EXPECT_EQ(memory.available(), memory.capacity());
}

TEST(StripSolver, DoesTheSameWorkOnAnyNumberOfThreads) {
  const auto steps_with = [](int threads) {
    MemoryPool memory(plenty);
    Budget unlimited;
    StripSolver solver(memory);
    tbb::task_arena(threads).execute([&] { solver.solve_all(diagonal_strip(5), unlimited); });
    return solver.steps();
  };
  EXPECT_EQ(steps_with(1), steps_with(2));
}

}  // namespace
}  // namespace gamesweep::zigzag::strips
