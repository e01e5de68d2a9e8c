#include <algorithm>
#include <iterator>

#include "jobs/games/game.hpp"
#include "jobs/games/impartial/games.hpp"
#include "jobs/games/zigzag/zigzag_game.hpp"

namespace gamesweep::jobs {

const std::vector<Game>& all_games() {
  static const std::vector<Game> games = [] {
    std::vector<Game> list{zigzag_game()};
    std::ranges::move(impartial_games(), std::back_inserter(list));
    return list;
  }();
  return games;
}

const Game* find_game(std::string_view name) {
  const auto found = std::ranges::find(all_games(), name, &Game::name);
  return found == all_games().end() ? nullptr : &*found;
}

}  // namespace gamesweep::jobs
