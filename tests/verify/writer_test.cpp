#include <gtest/gtest.h>

#include <atomic>

#include "solver/verify/game.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/random_seams.hpp"
#include "tests/support/reference_zigzag.hpp"
#include "tests/support/trials.hpp"
#include "tests/verify/support.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

void expect_all_certified(RandomGames& games, const Rules& rules, std::size_t table_bytes = test_memory) {
  MemoryPool memory(table_bytes);
  Solver solver(rules, memory);
  for (const Position& position : games.positions(rules)) {
    const Proof proof(solver, position);
    ASSERT_EQ(rejection_of(encoded(proof.log, graph_claim(rules, position, proof.outcome))), "")
        << name(rules.stuck) << ", " << name(proof.outcome) << " from " << index(position.token());
  }
}

TEST(Writer, CertifiesEveryStartOfRandomGames) {
  for (unsigned seed = 0; seed < 600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames games(seed);
    expect_all_certified(games, games.rules(30, all_stuck_rules[seed % 4]));
  }
}

TEST(Writer, CertifiesOnWideBitboards) {
  for (unsigned seed = 0; seed < 48 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames games(seed);
    const Rules small = games.rules(24, all_stuck_rules[seed % 4]);
    expect_all_certified(games, games.scattered(small, std::array{100U, 200U, 1024U}[seed % 3]));
  }
}

// Boards of this size have cores and tails, and overflow the smallest table.
TEST(Writer, CertifiesWhatATinyTableForgot) {
  for (unsigned seed = 0; seed < 12 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames games(seed);
    const Shape shape{games.between(6, 8), games.between(6, 7)};
    Rules rules = diagonal_rules(shape);
    if (seed % 2 == 1) std::ranges::copy(games.cells(cell_count(shape), 2), rules.goals.begin());
    expect_all_certified(games, rules, 0);
  }
}

// Holes make draws common, and their refutations use every rule of the bipartite search.
TEST(Writer, CertifiesDrawsOnBipartiteBoards) {
  int draws = 0;
  for (unsigned seed = 0; seed < trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames games(seed);
    Lattice lattice{seed % 4 == 3 ? Shape{3, 4, 4} : Shape{games.between(6, 8), games.between(7, 8)}};
    const std::vector<Cell> cells = games.cells(cell_count(lattice.shape), 4 + seed % 4);
    lattice.holes.assign(cells.begin() + 2, cells.end());
    std::ranges::sort(lattice.holes);
    const Rules rules{lattice.board(), {cells[0], cells[1]}};
    MemoryPool memory(seed % 3 == 0 ? 0 : test_memory);
    Solver solver(rules, memory);
    for (const Position& position : games.positions(rules)) {
      Budget unlimited;
      if (solver.solve(position, unlimited).outcome != Outcome::draw) continue;
      ++draws;
      ASSERT_EQ(
          rejection_of(encoded(Proof(solver, position).log, graph_claim(rules, position, Outcome::draw))),
          "");
    }
  }
  EXPECT_GT(draws, 100);
}

TEST(Writer, CertifiesAMatchingOnALargeBoard) {
  for (const Coordinates& start : {Coordinates{100, 100}, Coordinates{100, 101}})
    EXPECT_EQ(rejection_of(certificate_of({{200, 200}}, Stuck::loses, start)), "");
}

TEST(Writer, StopsWhenTimeOrMemoryRunsOut) {
  MemoryPool memory(test_memory);
  MemoryPool no_memory(1000);
  Solver solver(diagonal_rules({9, 9}), memory);
  const Position centre{{cell_at(40)}};
  Budget unlimited;
  const Outcome outcome = solver.solve(centre, unlimited).outcome;
  const std::atomic<bool> stop{true};
  Budget ended(&stop);

  ProofLog late(81, {}, memory, ended);
  EXPECT_THROW(log_proof(solver, centre, outcome, late), Interrupted);
  ProofLog cramped(81, {}, no_memory, unlimited);
  EXPECT_THROW(log_proof(solver, centre, outcome, cramped), OutOfBudget);
}

// The checker builds its boards by its own code.
TEST(Checker, AgreesWithTheSolverOnEveryLattice) {
  RandomGames games(7);
  for (int round = 0; round < 600; ++round) {
    const Lattice lattice = round < 300 ? games.lattice(60) : wrapped_or_knight_lattice(games, 49);
    const Board board = lattice.board();
    std::vector<Cell> cells = games.cells(board.size(), 6);
    std::erase_if(cells, [&](Cell cell) { return std::ranges::count(lattice.holes, cell) != 0; });
    std::size_t bytes_left = test_memory;
    MemoryPool memory(test_memory);
    Budget budget;
    const std::string bytes =
        encoded(ProofLog(board.size(), {}, memory, budget),
                claim_on(lattice, {board, {cells[0], cells[1]}}, {{cells[2]}}, Outcome::draw));
    verify::Reader reader(std::string_view(bytes).substr(verify::magic.size() + 1));
    const verify::Game game(reader, bytes_left);
    for (verify::Cell cell = 0; cell < board.size(); ++cell) {
      ASSERT_TRUE(std::ranges::equal(game.neighbours(cell), board.adjacent[cell], {}, {},
                                     [](Cell next) { return index(next); }))
          << name(lattice.grid) << ", cell " << cell;
    }
  }
}

}  // namespace
}  // namespace gamesweep::zigzag::certificate
