#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// A command is one file in this folder. It declares its arguments once, for the parser, `--help`, shell
// completion and the man page, and registers itself:
//
//   const Registration show_command({
//       .name = "show",
//       .summary = "Print outcome maps, tables and statistics",
//       .options = {{.name = "FILE", .help = "A results file", .completion = Completion::file},
//                   {.name = "--table", .value_name = "NAME", .help = "Only this sweep"}},
//       .action = show_file,
//   });
namespace gamesweep::jobs {

enum class ExitCode : std::uint8_t { done = 0, failed = 1, bad_usage = 2, work_left = 75 };

// Ends the program with `bad_usage`, as a ConfigError does. Any other exception ends it with `failed`.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Completion : std::uint8_t { none, file, game };

enum class Occurs : std::uint8_t {
  usual,  // A positional argument exactly once, an option at most once.
  at_most_once,
  once,
  any_number,
  at_least_once,
};

struct Option {
  std::string name;        // `--threads`; or, for a positional argument, a word in capitals such as `FILE`.
  std::string value_name;  // `N`. An option without one is a flag.
  std::string help;
  std::vector<std::string> choices;  // If not empty, the only values allowed.
  std::string fallback;              // The value when none is given.
  Occurs occurs = Occurs::usual;
  Completion completion = Completion::none;

  [[nodiscard]] bool positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool repeated() const {
    return occurs == Occurs::any_number || occurs == Occurs::at_least_once;
  }
  [[nodiscard]] bool required() const {
    return occurs == Occurs::once || occurs == Occurs::at_least_once ||
           (occurs == Occurs::usual && positional());
  }
};

// What was typed, as text, by `Option::name`. Asking for a name that the command did not declare throws.
struct Arguments {
  std::map<std::string, std::vector<std::string>> values;
  std::vector<std::string> command_line;

  [[nodiscard]] const std::vector<std::string>& all(const std::string& name) const { return values.at(name); }
  [[nodiscard]] bool has(const std::string& name) const { return !all(name).empty(); }
  // Of a required argument, or one with a fallback.
  [[nodiscard]] const std::string& get(const std::string& name) const { return all(name).at(0); }
  [[nodiscard]] std::optional<std::string> find(const std::string& name) const {
    return has(name) ? std::optional(get(name)) : std::nullopt;
  }
};

struct Command {
  std::string name;
  std::string summary;  // One line, without a full stop.
  std::string details;  // Paragraphs for `--help` and the man page; may be empty.
  std::vector<Option> options;
  ExitCode (*action)(const Arguments& arguments) = nullptr;
  bool hidden = false;  // Left out of `--help`, completion and the man page.
};

struct Registration {
  explicit Registration(Command command);
};

// Every command: the everyday ones first, then the rest by name.
const std::vector<Command>& all_commands();

}  // namespace gamesweep::jobs
