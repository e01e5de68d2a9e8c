#include "jobs/games/impartial/games.hpp"

#include "jobs/games/impartial/views/chess_match.hpp"
#include "jobs/games/impartial/views/views.hpp"

namespace gamesweep::jobs {

std::vector<Game> impartial_games() {
  return {with_views(subtraction_game()),
          with_views(census_game()),
          with_chess_names(with_views(piece_game())),
          with_chess_names(with_views(wythoff_game())),
          with_views(one_way_game()),
          with_views(pruning_game()),
          with_views(loop_game()),
          with_views(octal_game()),
          with_views(nim_game())};
}

}  // namespace gamesweep::jobs
