#include "jobs/games/impartial/games.hpp"

#include "jobs/games/impartial/sweeps.hpp"

namespace gamesweep::jobs {

std::vector<Game> impartial_games() {
  return {subtraction_game(), census_game(), piece_game(), wythoff_game(), one_way_game(),
          pruning_game(),     loop_game(),   octal_game(), sum_game()};
}

impartial::PositionPtr single_position(const Game& game, const Parameters& parameters, MemoryPool& memory,
                                       Budget& budget) {
  const std::unique_ptr<PositionSweep> sweep = plan_positions(game, parameters);
  if (sweep->size() != 1) parameters.fail("name one position, not " + std::to_string(sweep->size()));
  const std::unique_ptr<Workspace> workspace = sweep->open_workspace(0, memory);
  JobContext context{workspace.get(), budget, memory};
  return sweep->position(0, context);
}

}  // namespace gamesweep::jobs
