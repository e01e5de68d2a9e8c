#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

#include "jobs/cli/command.hpp"
#include "jobs/config/plan.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/table/status.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

using Definitions = std::vector<std::pair<std::string, std::string>>;

// Goes on from column `indent`, and starts each further line there.
void print_wrapped(const std::string& text, std::size_t indent) {
  constexpr std::size_t width = 100;
  std::cout << fmt::format("{}\n",
                           fmt::join(wrapped_lines(text, width - indent), '\n' + std::string(indent, ' ')));
}

void print_definitions(const Definitions& definitions, const std::string& margin) {
  std::size_t longest = 0;
  for (const auto& [term, meaning] : definitions) longest = std::max(longest, term.size());
  for (const auto& [term, meaning] : definitions) {
    std::cout << margin << term << std::string(longest + 2 - term.size(), ' ');
    print_wrapped(meaning, margin.size() + longest + 2);
  }
}

std::string describe_values(const Column& column) {
  return column.labels.empty() ? column.help
                               : fmt::format("{} ({})", column.help, fmt::join(column.labels, ", "));
}

void describe_game(const Game& game) {
  std::cout << game.name << ": " << game.summary << "\n\n";
  print_wrapped(game.rules, 0);

  Definitions keys;
  for (const Key& key : game.keys)
    keys.emplace_back(key.name, key.help + (key.fallback.empty() ? "" : " (default: " + key.fallback + ")"));
  std::cout << "\nKeys\n";
  print_definitions(keys, "  ");

  Definitions columns;
  for (const Column& column : game.columns) columns.emplace_back(column.name, describe_values(column));
  for (const Column& column : {status_column(), seconds_column()})
    columns.emplace_back(column.name, describe_values(column));
  std::cout << "\nColumns\n";
  print_definitions(columns, "  ");
}

ExitCode list_games(const Arguments& arguments) {
  if (arguments.has("GAME")) {
    describe_game(game_named(arguments.get("GAME"), all_games()));
    return ExitCode::done;
  }
  Definitions games;
  for (const Game& game : all_games()) games.emplace_back(game.name, game.summary);
  print_definitions(games, "");
  return ExitCode::done;
}

const Registration games_command({
    .name = "games",
    .summary = "List the games, or give one game's rules, keys and columns",
    .options = {{.name = "GAME",
                 .help = "The game to describe",
                 .occurs = Occurs::at_most_once,
                 .completion = Completion::game}},
    .action = list_games,
});

}  // namespace
}  // namespace gamesweep::jobs
