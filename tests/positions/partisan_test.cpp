// What the shared code does for any partisan game.
#include <gmock/gmock.h>

#include "jobs/config/plan.hpp"
#include "jobs/game/parameters.hpp"
#include "jobs/games/boards/games.hpp"
#include "jobs/games/value/value_game.hpp"
#include "jobs/report/explanation/explanation.hpp"
#include "jobs/run/run.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/log.hpp"
#include "tests/positions/conformance.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

using positions::endless;
using positions::test_memory;
using testing::ElementsAre;
using testing::HasSubstr;

Game domineering_game() { return *find_game("domineering", board_games()); }

Parameters keys_of(const Game& game, const std::vector<std::string>& words) {
  return Parameters::from_words(words, game.keys);
}

std::unique_ptr<Match> match_of(const std::vector<std::string>& words) {
  const Game game = domineering_game();
  return game.start_match(keys_of(game, words), test_memory(), endless());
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
  EXPECT_EQ(to_text(table.at(7, "left_move")), "0,1-1,1");  // On 2x3, only the middle column wins.
  EXPECT_THROW(plan_from_words("domineering", {"rows=2", "cols=2", "to_move=right"}, games), ConfigError);
}

TEST(PartisanSweep, GoesOnFromWhatAStoppedJobSaved) {
  const Game game = value_game();
  const std::unique_ptr<Sweep> sweep =
      game.plan(keys_of(game, {"value=g1=+-1+-2+-4+-8+-16+-32+-64;g1+g1+*"}));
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

TEST(PartisanMatch, EachSideMakesItsOwnMoves) {
  const std::unique_ptr<Match> match = match_of({"rows=2", "cols=3", "to_move=right"});
  EXPECT_THAT(match->instructions(), HasSubstr("The first to move here is Right"));
  EXPECT_EQ(match->position(), R"(Position: ".../...". Moves for Right: 0,0-0,1  0,1-0,2  1,0-1,1  1,1-1,2)");
  EXPECT_THROW(match->play("0,2-1,2"), IllegalMove);
  match->play("0,0-0,1");
  EXPECT_THAT(match->players(), ElementsAre("Left", "Right"));
  EXPECT_EQ(match->best_move(endless()).value, Outcome::second);
  match->play("0,2-1,2");
  match->play("1,0-1,1");
  EXPECT_EQ(match->ending().value().reason, "Left has no move.");
  EXPECT_EQ(match->ending().value().outcome, Outcome::second);
  match->undo();
  EXPECT_THAT(match->moves(9), ElementsAre("1,0-1,1"));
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
