#include "jobs/report/terminal/play.hpp"

#include <unistd.h>

#include <iostream>

#include "jobs/cli/resource_flags.hpp"
#include "jobs/game/parameters.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/input/quantities.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode play_game(const Arguments& arguments) {
  const Game& game = game_named(arguments.get("GAME"), all_games());
  if (game.start_match == nullptr) throw UsageError(game.name + " has no positions to play from");
  const Parameters parameters = Parameters::from_words(arguments.all("KEY=VALUE"), game.keys);
  PlayOptions options{.person_first = !arguments.has("--second"),
                      .echo = isatty(STDIN_FILENO) == 0,
                      .style = detect_terminal()};
  if (const auto time = arguments.find("--time-per-move")) options.seconds_per_move = parse_duration(*time);
  const Resources resources = resources_from(arguments);
  MemoryPool memory(memory_for_solvers(resources));
  Budget unlimited;
  with_threads(resources.threads, [&] {
    play_match(*game.start_match(parameters, memory, unlimited), std::cin, std::cout, options);
  });
  return ExitCode::done;
}

const Registration play_command({
    .name = "play",
    .summary = "Play a game against perfect play",
    .details =
        "The keys name one position, as in: gamesweep play zigzag rows=5 cols=5 start=2,2. At the prompt, "
        "type a move, hint, undo, help or quit.",
    .options = {{.name = "GAME", .help = "See `gamesweep games`", .completion = Completion::game},
                {.name = "KEY=VALUE",
                 .help = "The game's keys, as in a config",
                 .occurs = Occurs::any_number},
                {.name = "--second", .help = "Let the program move first"},
                {.name = "--time-per-move",
                 .value_name = "TIME",
                 .help = "Limit the program's thinking, on a board too large to solve"},
                threads_option(),
                memory_option()},
    .action = play_game,
});

}  // namespace
}  // namespace gamesweep::jobs
