// A partisan game that states only its moves and keys gets the rest from the shared code.
#include <gmock/gmock.h>

#include <random>

#include "jobs/config/plan.hpp"
#include "jobs/report/explanation/explanation.hpp"
#include "jobs/run/run.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/log.hpp"
#include "tests/positions/conformance.hpp"
#include "tests/positions/domineering.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

using positions::endless;
using positions::test_memory;
using testing::ElementsAre;
using testing::HasSubstr;
using values::Convention;
using values::Player;

using FreeCells = std::set<std::pair<int, int>>;

std::map<std::string, FreeCells> tile_moves(const FreeCells& free, Player mover) {
  std::map<std::string, FreeCells> moves;
  for (const auto& [row, col] : free) {
    FreeCells after = free;
    after.erase({row, col});
    if (after.erase(mover == Player::left ? std::pair(row + 1, col) : std::pair(row, col + 1)) == 1)
      moves[std::to_string(row) + "," + std::to_string(col)] = after;
  }
  return moves;
}

Parameters keys_of(const Game& game, const std::vector<std::string>& words) {
  return Parameters::from_words(words, game.keys);
}

std::unique_ptr<Match> match_of(const std::vector<std::string>& words) {
  const Game game = domineering_game();
  return game.start_match(keys_of(game, words), test_memory(), endless());
}

TEST(Conformance, Domineering) {
  std::mt19937 random(1);
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    const auto search = std::make_shared<positions::PartisanSearch>(
        std::make_shared<positions::Domineering>(3, 4), convention, test_memory());
    auto brute = positions::taking_turns<FreeCells>(tile_moves, convention);
    for (int round = 0; round < 12; ++round) {
      const std::uint64_t some = random();
      const std::uint64_t covered = round == 0 ? 0 : some & random() & 0xfff;
      FreeCells free;
      for (int cell = 0; cell < 12; ++cell) {
        if ((covered >> cell & 1) == 0) free.emplace(cell / 4, cell % 4);
      }
      expect_both_sides(brute, *partisan_position(search, {covered}), free, round == 0 ? 1 : 0);
    }
  }
}

TEST(PartisanSweep, StoresClassesAndWinningMoves) {
  set_verbosity(Verbosity::warnings);
  const Games games{domineering_game()};
  const ScratchFolder folder;
  const RunSettings settings{.resources = {1, std::size_t{8} << 30}, .output = folder.path() / "out.h5"};
  std::atomic<bool> stop = false;
  run_plan(plan_from_words("domineering", {"rows=1..2", "cols=1..5"}, games), settings, stop);
  const Table table = read_results(settings.output).sweeps.at(0).jobs;
  std::string classes;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const std::string kind = to_text(table.at(row, "class"));
    classes += kind;
    EXPECT_EQ(!to_text(table.at(row, "left_move")).empty(), kind == "L" || kind == "N") << row;
    EXPECT_EQ(!to_text(table.at(row, "right_move")).empty(), kind == "R" || kind == "N") << row;
  }
  // Breuker, Uiterwijk and van den Herik, Solving 8x8 Domineering.
  EXPECT_EQ(classes, "PRRRRLNNRL");
  EXPECT_EQ(to_text(table.at(7, "left_move")), "0,1");  // On 2x3, only the middle column wins.
  EXPECT_THROW(plan_from_words("domineering", {"rows=2", "cols=2", "to_move=right"}, games), ConfigError);
}

TEST(PartisanSweep, GoesOnFromWhatAStoppedJobSaved) {
  const Game game = domineering_game();
  const std::unique_ptr<Sweep> sweep = game.plan(keys_of(game, {"rows=4", "cols=6"}));
  const std::atomic<bool> stop{true};
  ProgressBuffer saved;
  // Each round stops at its first poll.
  for (int round = 0;; ++round) {
    ASSERT_LT(round, 100);
    const std::unique_ptr<Workspace> workspace = sweep->open_workspace(0, test_memory());
    ASSERT_TRUE(workspace->resumable());
    workspace->restore(saved);
    Budget budget(&stop);
    JobContext context{workspace.get(), budget, test_memory()};
    const Answer answer = sweep->solve(0, context);
    EXPECT_THAT(to_text(answer.values.at(0)), testing::AnyOf("N", "unknown"));
    if (answer.finished) {
      EXPECT_EQ(to_text(answer.values.at(0)), "N");
      EXPECT_GT(round, 1);
      break;
    }
    workspace->save(saved);
  }
}

TEST(PartisanSweep, TakesUpTheSampleOfItsFormat) {
  // Of Left's first move on 3 by 3. Nothing can be searched on a board without cells.
  positions::PartisanSearch search(std::make_shared<positions::Domineering>(0, 1), Convention::normal,
                                   test_memory());
  ProgressBuffer saved = sample_progress("partisan-progress-1.bin");
  search.restore(saved);
  EXPECT_TRUE(search.wins_moving_first(positions::State{0}, Player::left, endless()));
}

TEST(PartisanMatch, EachSideMakesItsOwnMoves) {
  const std::unique_ptr<Match> match = match_of({"rows=2", "cols=3", "to_move=right"});
  EXPECT_THAT(match->instructions(), HasSubstr("The first to move here is Right"));
  EXPECT_EQ(match->position(), "Position: .../.... Moves for Right: 0,0  0,1  1,0  1,1");
  EXPECT_THROW(match->play("0,2"), IllegalMove);
  match->play("(0, 0)");
  EXPECT_THAT(match->players(), ElementsAre("Left", "Right"));
  EXPECT_EQ(match->best_move(endless()).value, Outcome::second);
  match->play("0,2");
  match->play("1,0");
  EXPECT_EQ(match->ending().value().reason, "Left has no move.");
  EXPECT_EQ(match->ending().value().outcome, Outcome::second);
  match->undo();
  EXPECT_THAT(match->moves(9), ElementsAre("1,0"));
}

TEST(PartisanMatch, LeavesUnknownWhatItsBudgetDoesNotReach) {
  const std::unique_ptr<Match> match = match_of({"rows=8", "cols=8"});
  const std::atomic<bool> stop{true};
  Budget stopped(&stop);
  EXPECT_EQ(match->best_move(stopped).value, Outcome::unknown);
  const Hints hints = match->hints(stopped);
  EXPECT_FALSE(hints.complete);
  EXPECT_EQ(hints.moves.at(0).value, Outcome::unknown);
}

TEST(PartisanMatch, IsExplainedByAWholeStrategy) {
  const Explanation found = explain(*match_of({"rows=2", "cols=4"}), 10, endless());
  EXPECT_EQ(found.outcome, Outcome::second);
  EXPECT_EQ(found.hints.moves.size(), 4U);
  ASSERT_EQ(found.strategies.size(), 1U);
  EXPECT_EQ(found.strategies[0].player, "Right");
  EXPECT_EQ(found.strategies[0].open_ends(), 0U);
}

}  // namespace
}  // namespace gamesweep::jobs
