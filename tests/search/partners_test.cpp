// Searches in several processes that pass results to each other.
#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>

#include <atomic>

#include "solver/core/proof_table.hpp"
#include "solver/core/search_team.hpp"
#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/solver.hpp"
#include "tests/support/lock_step_partners.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/trials.hpp"

namespace gamesweep::zigzag {
namespace {

constexpr std::size_t partner_memory = std::size_t{1} << 26;

std::vector<Position> some_starts(const Rules& rules) {
  std::vector<Position> starts;
  for (std::size_t cell = rules.board.size() / 3; starts.size() < 4; ++cell) {
    if (std::ranges::count(rules.goals, cell_at(cell)) == 0) starts.push_back({{cell_at(cell)}});
  }
  return starts;
}

// Each begins with another start, so they are often at different questions, and in different tables.
TEST(PlainThreads, PartnersAgreeWithOneSearchThoughLettersAreLostAndTablesForget) {
  constexpr std::array rules_tried{Stuck::draw, Stuck::loses, Stuck::wins, Stuck::keep_reachable};
  // Keeps oneTBB's own threads, which ThreadSanitizer cannot follow, out of the lone search.
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  for (int trial = 0; trial < trials(16); ++trial) {
    const int seed = trial * 5 % 16;  // The first four have every rule, and two of them lose letters.
    RandomGames games(seed);
    const bool is_square = seed % 8 == 0 || seed % 8 == 6;
    const int side = is_square ? (seed % 4 == 0 ? 9 : 6) : 5;
    Rules rules = games.with_goals(make_lattice({side, side + 1}, is_square ? Grid::square : Grid::hex));
    rules.stuck = rules_tried[seed % 4];
    const std::vector<Position> starts = some_starts(rules);
    MemoryPool memory(partner_memory);
    Solver alone(rules, memory);
    Budget unlimited;
    std::vector<std::vector<Evaluation>> found(3, std::vector<Evaluation>(starts.size()));
    const auto work = [&](std::size_t process, Budget& budget) {
      MemoryPool own(process == 1 ? 1 << 16 : partner_memory);
      Solver solver(rules, own);
      for (std::size_t turn = 0; turn < starts.size(); ++turn) {
        const std::size_t start = (turn + process / 2) % starts.size();
        found[process][start] = solver.solve(starts[start], budget);
      }
    };
    LockStepPartners::run(found.size(), work, seed < 8 ? 0 : 5);
    for (const std::vector<Evaluation>& evaluations : found) {
      for (std::size_t start = 0; start < starts.size(); ++start) {
        const Evaluation& evaluation = evaluations[start];
        ASSERT_EQ(evaluation.outcome, alone.solve(starts[start], unlimited).outcome) << "seed " << seed;
        if (!evaluation.best_move) continue;
        ASSERT_EQ(before_move(alone.solve(after(starts[start], *evaluation.best_move), unlimited).outcome),
                  evaluation.outcome)
            << "seed " << seed;
      }
    }
  }
}

// Both enter the same two positions at once.
TEST(Partners, OnlyAJuniorThatDoesNotInsistCedesAPosition) {
  for (const bool insists : {false, true}) {
    std::array<bool, 2> ceded{};
    LockStepPartners::run(ceded.size(), [&](std::size_t process, Budget& budget) {
      ProofTable<2> table(MemoryPool::unlimited());
      const auto search = [&](TeamMember& member) -> std::optional<bool> {
        TeamMember::BusyMark outer(member, 1);
        TeamMember::BusyMark inner(member, 2);
        if (insists) inner.insist();
        while (member.nodes() < 1000 && member.step()) {
        }
        ceded[process] = outer.take_news() && member.has_ceded(2);
        return true;
      };
      while (table.room(1000) == 0) table.grow();  // Or the round would end early.
      SearchTeam().run(table, budget, search, {}, 1);
    });
    EXPECT_EQ(ceded, (std::array{false, !insists}));
  }
}

TEST(Partners, LetALargeTableGrowMoreSlowly) {
  const auto capacity_after = [](std::size_t processes) {
    std::size_t capacity = 0;
    LockStepPartners::run(processes, [&](std::size_t process, Budget& budget) {
      ProofTable<1> table(MemoryPool::unlimited());
      std::uint64_t steps = 0;
      const auto search = [&](TeamMember& member) -> std::optional<bool> {
        while (++steps < 1'500'000) {
          if (!member.step()) return std::nullopt;
        }
        return true;
      };
      EXPECT_EQ(SearchTeam().run(table, budget, search, {}, 1), true);
      if (process == 0) capacity = table.capacity();
    });
    return capacity;
  };
  const std::size_t together = capacity_after(2);
  EXPECT_GT(together, 1'000'000U);
  EXPECT_LT(together, capacity_after(1));
}

// As the first process counts them, over those of one process.
double relative_nodes(const Rules& rules, Cell start, std::size_t processes) {
  const auto nodes_of = [&](std::size_t count) {
    std::atomic<std::uint64_t> nodes{0};
    LockStepPartners::run(count, [&](std::size_t process, Budget& budget) {
      MemoryPool memory(partner_memory);
      Solver solver(rules, memory);
      solver.solve({{start}}, budget);
      if (process == 0) nodes = solver.statistics().nodes;
    });
    return static_cast<double>(nodes);
  };
  return nodes_of(processes) / nodes_of(1);
}

// Four that learnt nothing of each other would take four times the nodes.
TEST(Partners, DivideTheWorkAndCountEachOthersNodes) {
  const Rules king{make_lattice({6, 7}, Grid::king), {cell_at(0), cell_at(41)}};
  for (const auto& [rules, start] : {std::pair(diagonal_rules({11, 11}), 60U), std::pair(king, 24U)}) {
    const double nodes = relative_nodes(rules, cell_at(start), 4);
    EXPECT_LT(nodes, 2) << start;
    EXPECT_GT(nodes, 0.6) << start;
  }
}

// A draw needs every move, but only one reply to each.
TEST(Partners, DivideTheMovesOfALostPosition) {
  EXPECT_LT(relative_nodes(diagonal_rules({12, 12}), cell_at({12, 12}, {3, 3}), 8), 2.5);
}

}  // namespace
}  // namespace gamesweep::zigzag
