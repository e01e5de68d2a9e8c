#include <algorithm>
#include <iostream>
#include <sstream>

#include "jobs/cli/command.hpp"
#include "jobs/config/plan.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

using Definitions = std::vector<std::pair<std::string, std::string>>;

// Goes on from column `indent`, and starts each further line there.
void print_wrapped(const std::string& text, std::size_t indent) {
  constexpr std::size_t width = 100;
  std::istringstream words(text);
  std::size_t column = indent;
  for (std::string word; words >> word; column += word.size()) {
    if (column > indent && column + 1 + word.size() > width) {
      std::cout << '\n' << std::string(indent, ' ');
      column = indent;
    } else if (column > indent) {
      word.insert(0, " ");
    }
    std::cout << word;
  }
  std::cout << '\n';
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
  std::string labels;
  for (const std::string& label : column.labels) labels += (labels.empty() ? " (" : ", ") + label;
  return column.help + (labels.empty() ? "" : labels + ")");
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
