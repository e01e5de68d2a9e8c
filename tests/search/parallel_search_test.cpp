// Boards too large for brute force: the same answers whatever the threads, the memory and the pauses.
#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <thread>

#include "solver/zigzag/bipartite/bipartite_prover.hpp"
#include "solver/zigzag/general/general_prover.hpp"
#include "solver/zigzag/symmetry.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/trials.hpp"
#include "tests/support/vector_levels.hpp"

namespace gamesweep::zigzag {
namespace {

constexpr std::size_t ample = std::size_t{1} << 26;

std::vector<Verdict> all_verdicts(const Rules& rules, Prover& prover) {
  std::vector<Verdict> verdicts;
  Budget budget;
  for (std::size_t start = 0; start < rules.board.size(); ++start) {
    if (std::ranges::count(rules.goals, cell_at(start)) > 0) continue;
    for (const Side attacker : {Side::a, Side::b})
      verdicts.push_back(prover.can_win(attacker, {{cell_at(start)}}, budget).verdict);
  }
  return verdicts;
}

std::vector<Verdict> all_verdicts(const Rules& rules, std::size_t memory_bytes, std::size_t plain_threads) {
  MemoryPool memory(memory_bytes);
  const std::unique_ptr<Prover> prover = make_bipartite_prover(rules, memory, plain_threads);
  if (plain_threads == 0) return all_verdicts(rules, *prover);
  // Keeps oneTBB's own threads, which ThreadSanitizer cannot follow, out of the table's growth too.
  return tbb::task_arena(1).execute([&] { return all_verdicts(rules, *prover); });
}

Rules random_rules(int seed, int least_side, int most_side) {
  RandomGames games(seed);
  return games.with_goals(
      make_lattice({games.between(least_side, most_side), games.between(least_side, most_side)}));
}

TEST(PlainThreads, OutnumberingTheCoresChangesNoAnswer) {
  for (int seed = 0; seed < trials(6); ++seed) {
    const Rules rules = seed == 0 ? diagonal_rules({8, 8}) : random_rules(seed, 6, 8);
    const std::vector<Verdict> expected = all_verdicts(rules, ample, 1);
    EXPECT_EQ(all_verdicts(rules, ample, 8), expected) << "seed " << seed;
    EXPECT_EQ(all_verdicts(rules, 50'000, 5), expected) << "seed " << seed;
  }
}

// Each thread asks every question, and in another order.
TEST(PlainThreads, GlancesAtOneProverAgreeWithItsSearch) {
  for (const Rules& rules :
       {diagonal_rules({7, 8}), diagonal_rules({3, 3, 3}), diagonal_rules({5, 5}, Grid::hex),
        diagonal_rules({4, 5}, Grid::king, Stuck::loses),
        diagonal_rules({5, 5}, Grid::square, Stuck::wins)}) {
    MemoryPool memory(ample);
    const auto prover = suits_bipartite_prover(rules) ? make_bipartite_prover(rules, memory, 1)
                                                      : make_general_prover(rules, memory);
    ASSERT_TRUE(prover->allows_glances());
    const std::vector<Verdict> expected =
        tbb::task_arena(1).execute([&] { return all_verdicts(rules, *prover); });
    Budget whole;
    std::atomic<std::size_t> answers = 0;
    const auto glance_at_all = [&](std::size_t first) {
      for (std::size_t count = 0; count < expected.size(); ++count) {
        const std::size_t question = (first + count) % expected.size();
        Budget glance = Budget::glance(whole, 100);
        const Verdict verdict =
            prover->can_win(static_cast<Side>(question % 2), {{cell_at(question / 2 + 1)}}, glance).verdict;
        EXPECT_TRUE(verdict == expected[question] || verdict == Verdict::unknown);
        answers += verdict == Verdict::unknown ? 0 : 1;
      }
    };
    {
      std::vector<std::jthread> threads(4);
      for (std::size_t number = 0; number < threads.size(); ++number)
        threads[number] = std::jthread(glance_at_all, 7 * number);
    }
    EXPECT_GT(answers, 2 * expected.size());
  }
}

// The table of a lattice of three or more dimensions also gets the mirror images of its results.
TEST(BipartiteProver, MirrorImagesChangeNoAnswer) {
  for (int seed = 0; seed < 8; ++seed) {
    RandomGames games(seed);
    Rules rules = diagonal_rules(seed % 2 == 0 ? Shape{3, 4, 4} : Shape{2, 2, 3, 3});
    if (seed >= 2)
      rules.goals[1] = cell_at(rules.board.shape, seed % 2 == 0 ? Coordinates{games.between(0, 2), 3, 3}
                                                                : Coordinates{1, 1, games.between(0, 2), 2});
    ASSERT_FALSE(symmetries_of(rules).empty());
    Rules bare = rules;
    bare.board.shape.clear();
    ASSERT_TRUE(symmetries_of(bare).empty());
    EXPECT_EQ(all_verdicts(rules, ample, 1), all_verdicts(bare, ample, 1)) << "seed " << seed;
  }
}

TEST(SearchTeam, OneTbbThreadsChangeNoAnswer) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 6);
  const Rules rules = diagonal_rules({9, 8});
  std::vector<Verdict> verdicts;
  tbb::task_arena(6).execute([&] { verdicts = all_verdicts(rules, ample, 0); });
  EXPECT_EQ(verdicts, all_verdicts(rules, ample, 1));
}

// The general search uses neither matchings nor tails.
TEST(BipartiteProver, AgreesWithTheGeneralSearch) {
  for (int seed = 0; seed < 12; ++seed) {
    const Rules rules = random_rules(seed, 5, 7);
    MemoryPool memory(ample);
    EXPECT_EQ(all_verdicts(rules, ample, 1), all_verdicts(rules, *make_general_prover(rules, memory)))
        << "seed " << seed;
  }
}

TEST(BipartiteProver, GivesAGridTheSameAnswersAsItsGraph) {
  for (int seed = 0; seed < 4; ++seed) {
    const Rules grid = random_rules(seed, 7, 8);
    Rules graph = grid;
    graph.board.shape.clear();
    EXPECT_EQ(all_verdicts(grid, ample, 1), all_verdicts(graph, ample, 1)) << "seed " << seed;
  }
}

struct LongSearch : testing::Test {
  const Rules rules = diagonal_rules({11, 9});
  const Position start{{cell_at({11, 9}, {4, 4})}};
  MemoryPool memory{ample};

  std::uint64_t nodes_to_win(Prover& prover) const {
    Budget budget;
    EXPECT_EQ(prover.can_win(Side::b, start, budget).verdict, Verdict::yes);
    return prover.statistics().nodes;
  }
};

TEST_F(LongSearch, AStoppedSearchIsUnknownAndGoesOnFromItsSave) {
  const std::uint64_t undisturbed = nodes_to_win(*make_bipartite_prover(rules, memory, 1));
  const std::unique_ptr<Prover> first = make_bipartite_prover(rules, memory, 1);
  std::atomic<bool> stop = false;
  Budget budget(&stop);
  budget.save_every({}, [&] { stop = first->statistics().nodes > undisturbed / 2; });
  ASSERT_EQ(first->can_win(Side::b, start, budget).verdict, Verdict::unknown);

  ProgressBuffer saved;
  first->save(saved);
  const std::unique_ptr<Prover> second = make_bipartite_prover(rules, memory, 1);
  second->restore(saved);
  EXPECT_LT(nodes_to_win(*second), undisturbed * 3 / 4);
}

// The file holds what two provers saved, one on a plane and one on a graph, after these same questions.
TEST(BipartiteProver, ReadsTheResultsOfAnEarlierRelease) {
  ProgressBuffer progress = sample_progress("zigzag-bipartite-1.proofs");
  for (const auto& [shape, winner] : {std::pair(Shape{5, 5}, Side::b), std::pair(Shape{3, 3, 3}, Side::a)}) {
    const Rules rules = diagonal_rules(shape);
    MemoryPool memory(ample);
    const std::unique_ptr<Prover> prover = make_bipartite_prover(rules, memory, 1);
    prover->restore(progress);
    Budget budget;
    EXPECT_EQ(prover->can_win(winner, {{cell_at(rules.board.size() / 2)}}, budget).verdict, Verdict::yes);
    EXPECT_LE(prover->statistics().nodes, 2U);  // The root and its core are searched again for the move.
  }
}

// Each file holds what provers saved after these same questions. Version 1 gave these boards wider keys.
TEST(BipartiteProver, ReadsSavedResultsOfEveryWidth) {
  for (const char* file : {"zigzag-bipartite-1-wide.proofs", "zigzag-bipartite-2.proofs"}) {
    ProgressBuffer progress = sample_progress(file);
    for (const Shape& shape : {Shape{45, 3}, {70, 3}, {101, 3}}) {
      const Rules rules = diagonal_rules(shape);
      MemoryPool memory(ample);
      const std::unique_ptr<Prover> prover = make_bipartite_prover(rules, memory, 1);
      prover->restore(progress);
      Budget budget;
      EXPECT_EQ(prover->can_win(Side::a, {{cell_at(shape, {shape[0] - 1, 1})}}, budget).verdict,
                Verdict::yes);
      EXPECT_LE(prover->statistics().nodes, 8U) << file << ", " << shape[0] << " rows";
    }
  }
}

// The regions of these boards fill both words of each half of a set.
TEST(BipartiteProver, SearchesWideBoardsAlikeAtEveryVectorLevel) {
  for (const Shape& shape : {Shape{5, 47}, {4, 80}}) {
    const Rules rules = diagonal_rules(shape);
    std::optional<std::pair<Verdict, std::uint64_t>> portable;
    at_every_level([&] {
      MemoryPool memory(ample);
      const std::unique_ptr<Prover> prover = make_bipartite_prover(rules, memory, 1);
      Budget budget;
      const Verdict verdict = prover->can_win(Side::a, {{cell_at(shape, {2, shape[1] - 6})}}, budget).verdict;
      if (!portable) portable = {verdict, prover->statistics().nodes};
      EXPECT_EQ(std::pair(verdict, prover->statistics().nodes), *portable);
      EXPECT_EQ(verdict,
                Verdict::yes);  // As from every start of four rows, and of five off the corners' colour.
    });
  }
}

// Any change to the rules, the order of moves or the table changes this number; a refactoring must not.
TEST(BipartiteProver, Signature) {
  at_every_level([] {
    std::uint64_t nodes = 0;
    for (const Shape& shape : {Shape{8, 8}, {9, 7}, {21, 5}, {3, 3, 4}}) {
      const Rules rules = diagonal_rules(shape);
      MemoryPool memory(ample);
      const std::unique_ptr<Prover> prover = make_bipartite_prover(rules, memory, 1);
      all_verdicts(rules, *prover);
      nodes += prover->statistics().nodes;
    }
    EXPECT_EQ(nodes, 32048U);
  });
}

}  // namespace
}  // namespace gamesweep::zigzag
