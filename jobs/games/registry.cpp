#include "jobs/games/registry.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "jobs/games/sum/sum.hpp"
#include "jobs/games/zigzag/zigzag_game.hpp"

namespace gamesweep::jobs {

const Games& all_games() {
  static const Games games = [] {
    Games list{zigzag_game()};
    std::ranges::copy(games_with_sums(), std::back_inserter(list));
    return list;
  }();
  return games;
}

Facts check_certificate(const std::filesystem::path& file, const CheckLimits& limits) {
  for (const Game& game : all_games()) {
    if (game.check_certificate == nullptr) continue;
    if (auto facts = game.check_certificate(file, limits)) return *std::move(facts);
  }
  throw std::runtime_error(file.string() + " is rejected: it is not a gamesweep certificate");
}

}  // namespace gamesweep::jobs
