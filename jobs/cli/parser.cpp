#include "jobs/cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <iostream>
#include <sstream>

#include "jobs/store/version.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

// Newer versions of CLI11 allow no `=` in a name, so they are given a stand-in, which the help turns back.
constexpr std::string_view pairs_name = "KEY=VALUE";
constexpr std::string_view pairs_stand_in = "KEY_VALUE";

std::string declared_name(const Option& option) {
  return std::string(option.name == pairs_name ? pairs_stand_in : std::string_view(option.name));
}

std::string with_true_names(std::string help) {
  for (std::size_t at = help.find(pairs_stand_in); at != std::string::npos;
       at = help.find(pairs_stand_in, at))
    help.replace(at, pairs_stand_in.size(), pairs_name);
  return help;
}

// Values stay text: CLI11 would read `010` as 8, and `-1` as a huge count.
void declare_option(CLI::App& app, const Option& option) {
  if (!option.positional() && option.value_name.empty()) {
    app.add_flag(option.name, option.help)->disable_flag_override();
    return;
  }
  CLI::Option* declared = app.add_option(declared_name(option), CLI::callback_t(), option.help);
  declared->type_name(option.value_name)->required(option.required())->default_str(option.fallback);
  if (option.repeated()) declared->expected(1, -1)->allow_extra_args(option.positional())->take_all();
  if (!option.choices.empty()) declared->check(CLI::IsMember(option.choices));
}

Arguments collect_arguments(const CLI::App& app, const Command& command) {
  Arguments arguments;
  for (const Option& option : command.options) {
    std::vector<std::string>& values = arguments.values[option.name];
    values = app.get_option(declared_name(option))->results();
    if (values.empty() && !option.fallback.empty()) values.push_back(option.fallback);
  }
  return arguments;
}

const Command& command_named(std::string_view word) {
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    if (command.name == word) return command;
    if (!command.hidden) names.push_back(command.name);
  }
  throw UsageError(unknown_name("command", word, names));
}

// False if the words only asked for help or the version.
bool parse_words(CLI::App& app, int argc, const char* const* argv) {
  try {
    app.parse(argc, argv);
    return true;
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app.exit(request, answer);
    std::cout << with_true_names(answer.str());
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(error.what()) + "; see `" + app.get_name() + " --help`");
  }
}

void answer_without_command(int argc, const char* const* argv) {
  CLI::App app("Solves combinatorial games in batches", "gamesweep");
  app.set_version_flag("--version", "gamesweep " + program_version() + " (" + program_commit() + ")");
  for (const Command& command : all_commands()) {
    if (!command.hidden) app.add_subcommand(command.name, command.summary)->group("Commands");
  }
  if (parse_words(app, argc, argv)) throw UsageError("a command is needed\n\n" + app.help());
}

}  // namespace

std::optional<Invocation> parse_command_line(int argc, const char* const* argv) {
  if (argc < 2 || argv[1][0] == '-') {
    answer_without_command(argc, argv);
    return std::nullopt;
  }
  // A parser of its own, not a subcommand, so that a file named `run` is a file and `--` ends the options.
  const Command& command = command_named(argv[1]);
  CLI::App app(command.summary, "gamesweep " + command.name);
  app.footer(command.details);
  for (const Option& option : command.options) declare_option(app, option);
  if (!parse_words(app, argc - 1, argv + 1)) return std::nullopt;

  Invocation invocation{&command, collect_arguments(app, command)};
  invocation.arguments.command_line.assign(argv, argv + argc);
  return invocation;
}

}  // namespace gamesweep::jobs
