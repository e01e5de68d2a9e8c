#include <fmt/format.h>

#include <cassert>
#include <iostream>

#include "jobs/cli/command.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/store/version.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view man_description = R"roff(.SH NAME
gamesweep \- batch analyzer for combinatorial games
.SH SYNOPSIS
.B gamesweep
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
A YAML config names games, boards and ranges.
.B gamesweep
solves each position exactly, on all cores, and writes the tables to an HDF5 file.
Results go to standard output; logs and progress go to standard error.
.SH CONFIGS
.EX
limits: {time_per_job: 10m, memory: 8GiB}
sweeps:
  \- name: odd\-boards
    game: zigzag
    rows: 3..9
    cols: {from: 3, to: 9, step: 2}
    where: rows % 2 == 1 and rows <= cols
    claims:
      \- name: Even distance
        when: (rows + cols) % 4 == 2
        then: outcome == second
.EE
.PP
A key takes one value, a range, or a list of values and ranges, and a sweep is the product of its keys.
Input files are found relative to the config.
)roff";

constexpr std::string_view man_closing = R"roff(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Failed: an I/O error, a failed job, a bad certificate, a difference, or a claim that is not as expected.
.TP
.B 2
Bad usage or a bad config. Nothing was written.
.TP
.B 75
Stopped with work left. Run again to go on.
.SH FILES
These are below the prefix of the installation, such as /usr.
.TP
.I share/gamesweep/configs
Configs that are ready to run.
.TP
.I share/doc/gamesweep
The manual.
)roff";

// Plain text as roff. An empty line starts a paragraph with the macro `paragraph`.
std::string roff(std::string_view text, std::string_view paragraph = ".PP") {
  std::string result;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char letter = text[place];
    // The program's own texts have no character of more than two bytes.
    if (const auto lead = static_cast<unsigned char>(letter); lead >= 0xC0) {
      assert(lead < 0xE0);
      result += fmt::format("\\[u{:04X}]",
                            (lead & 0x1FU) << 6U | (static_cast<unsigned char>(text[++place]) & 0x3FU));
      continue;
    }
    const bool starts_line = result.empty() || result.back() == '\n';
    if (starts_line && letter == '\n') result += paragraph;
    if (starts_line && (letter == '.' || letter == '\'')) result += "\\&";
    result += letter == '\\'  ? "\\e"
              : letter == '-' ? "\\-"
              : letter == '`' ? "\\(ga"
                              : std::string(1, letter);
  }
  return result;
}

std::string option_in_roff(const Option& option) {
  if (option.positional()) return "\\fI" + roff(option.name) + "\\fR" + (option.repeated() ? "..." : "");
  return "\\fB" + roff(option.name) + "\\fR" +
         (option.value_name.empty() ? "" : " \\fI" + roff(option.value_name) + "\\fR");
}

void print_roff_item(const std::string& tag, std::string help, const std::string& fallback) {
  if (!help.ends_with('.')) help += '.';
  if (!fallback.empty()) help += " Default: " + fallback + ".";
  std::cout << ".TP\n" << tag << '\n' << roff(help, ".IP") << '\n';
}

void print_command_section(const Command& command) {
  std::cout << ".SS " << roff(command.name) << "\n\\fBgamesweep " << roff(command.name) << "\\fR";
  for (const Option& option : command.options) {
    std::cout << ' ' << (option.required() ? option_in_roff(option) : "[" + option_in_roff(option) + "]");
  }
  std::cout << "\n.PP\n" << roff(command.summary) << ".\n";
  if (!command.details.empty()) std::cout << roff(command.details) << '\n';
  for (const Option& option : command.options) {
    std::string help = option.help;
    for (const std::string& choice : option.choices)
      help += (choice == option.choices.front() ? ": " : ", ") + choice;
    print_roff_item(option_in_roff(option), help, option.fallback);
  }
}

ExitCode print_man_page(const Arguments& /*arguments*/) {
  std::cout << ".TH GAMESWEEP 1 \"\" \"gamesweep " << program_version() << "\"\n.ad l\n.nh\n"
            << man_description << ".SH COMMANDS\n";
  for (const Command& command : all_commands()) {
    if (!command.hidden) print_command_section(command);
  }
  std::cout << ".SH GAMES\n";
  for (const Game& game : all_games()) {
    std::cout << ".SS " << roff(game.name) << '\n' << roff(game.rules) << '\n';
    for (const Key& key : game.keys)
      print_roff_item("\\fB" + roff(key.name) + "\\fR", key.help, key.fallback);
  }
  std::cout << man_closing;
  return ExitCode::done;
}

const Registration man_page_command({
    .name = "man-page",
    .summary = "Print the man page as roff",
    .action = print_man_page,
    .hidden = true,
});

}  // namespace
}  // namespace gamesweep::jobs
