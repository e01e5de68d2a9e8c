#include "jobs/games/impartial/games.hpp"

#include "jobs/games/impartial/sweeps.hpp"
#include "jobs/games/impartial/views/views.hpp"

namespace gamesweep::jobs {

std::vector<Game> impartial_games() {
  return {with_views<subtraction_game>(), with_views<census_game>(),  with_views<piece_game>(),
          with_views<wythoff_game>(),     with_views<one_way_game>(), with_views<pruning_game>(),
          with_views<loop_game>(),        with_views<octal_game>(),   with_views<nim_game>()};
}

impartial::PositionPtr single_position(const Game& game, const Parameters& parameters, MemoryPool& memory,
                                       Budget& budget) {
  const std::unique_ptr<PositionSweep> sweep = plan_positions(game, parameters);
  if (sweep->size() != 1) parameters.fail("name one position, not " + std::to_string(sweep->size()));
  const std::unique_ptr<Workspace> workspace = sweep->open_workspace(0, memory);
  JobContext context{workspace.get(), budget, memory};
  return sweep->solved_position(0, context);
}

}  // namespace gamesweep::jobs
