#include "jobs/cli/match_flags.hpp"

#include "jobs/budget/memory_account.hpp"
#include "jobs/cli/resource_flags.hpp"
#include "jobs/game/parameters.hpp"
#include "jobs/games/registry.hpp"

namespace gamesweep::jobs {

Option game_option() {
  return {.name = "GAME", .help = "See `gamesweep games`", .completion = Completion::game};
}

Option keys_option() {
  return {.name = "KEY=VALUE", .help = "The game's keys, as in a config", .occurs = Occurs::any_number};
}

void with_match(const Arguments& arguments, Budget& budget, const std::function<void(Match&)>& use) {
  const Game& game = game_named(arguments.get("GAME"), all_games());
  if (game.start_match == nullptr) throw UsageError(game.name + " has no positions to play from");
  const Parameters parameters = Parameters::from_words(arguments.all("KEY=VALUE"), game.keys);
  const Resources resources = resources_from(arguments);
  MemoryAccount account(resources.memory);
  MemoryPool& memory = account.open_pool(memory_for_solvers(resources));
  try {
    with_threads(resources.threads,
                 [&] { account.watch([&] { use(*game.start_match(parameters, memory, budget)); }); });
  } catch (const MemoryRefused& refusal) {
    throw std::runtime_error(std::string("this position ") + refusal.what() + ": raise --memory");
  }
}

}  // namespace gamesweep::jobs
