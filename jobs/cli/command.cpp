#include "jobs/cli/command.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace gamesweep::jobs {
namespace {

std::vector<Command>& registered_commands() {
  static std::vector<Command> commands;
  return commands;
}

auto place_in_help(const Command& command) {
  constexpr std::array<std::string_view, 5> everyday{"run", "solve", "show", "export", "status"};
  return std::pair(std::ranges::find(everyday, command.name) - everyday.begin(), command.name);
}

}  // namespace

Registration::Registration(Command command) {
  std::vector<Command>& commands = registered_commands();
  const auto place = std::ranges::upper_bound(commands, place_in_help(command), {}, place_in_help);
  commands.insert(place, std::move(command));
}

const std::vector<Command>& all_commands() { return registered_commands(); }

}  // namespace gamesweep::jobs
