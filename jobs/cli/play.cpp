#include "jobs/report/terminal/play.hpp"

#include <unistd.h>

#include <iostream>

#include "jobs/cli/match_flags.hpp"
#include "jobs/cli/resource_flags.hpp"
#include "jobs/input/quantities.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode play_game(const Arguments& arguments) {
  PlayOptions options{.person_first = !arguments.has("--second"),
                      .echo = isatty(STDIN_FILENO) == 0,
                      .style = detect_terminal()};
  if (const auto time = arguments.find("--time-per-move")) options.seconds_per_move = parse_duration(*time);
  Budget unlimited;
  with_match(arguments, unlimited, [&](Match& match) { play_match(match, std::cin, std::cout, options); });
  return ExitCode::done;
}

const Registration play_command({
    .name = "play",
    .summary = "Play a game against perfect play",
    .details =
        "The keys name one position, as in: gamesweep play zigzag rows=5 cols=5 start=2,2. At the prompt, "
        "type a move, hint, undo, help or quit.",
    .options = {game_option(),
                keys_option(),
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
