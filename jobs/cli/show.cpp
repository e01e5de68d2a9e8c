#include "jobs/report/terminal/show.hpp"

#include <iostream>
#include <limits>

#include "jobs/cli/view_flags.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/report/digest.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

std::size_t count_or_all(const Arguments& arguments, const std::string& flag) {
  const std::string& text = arguments.get(flag);
  if (text == "all") return std::numeric_limits<std::size_t>::max();
  const auto count = parse_integer(text);
  if (!count || *count < 0) throw UsageError(flag + " takes a number or `all`, not `" + text + "`");
  return static_cast<std::size_t>(*count);
}

ExitCode show_file(const Arguments& arguments) {
  ShowOptions options{count_or_all(arguments, "--rows"), count_or_all(arguments, "--maps"),
                      detect_terminal()};
  const Selection selection = read_selection(arguments);
  const Results& results = selection.results;
  options.condition = selection.condition;
  // A bad name is refused before anything is printed.
  for (const SweepResults& sweep : results.sweeps) listed_columns(sweep.table(), arguments, "--columns");
  for (const SweepResults& sweep : results.sweeps) {
    if (&sweep != results.sweeps.data()) std::cout << '\n';
    options.columns = listed_columns(sweep.table(), arguments, "--columns");
    show_sweep(std::cout, sweep, all_games(), options);
  }
  if (!selection.condition.empty()) std::cout << '\n' << terminal_text(selection.notice) << '\n';
  if (const std::string warning = completeness_text(results); !warning.empty()) log_warning(warning);
  return ExitCode::done;
}

const Registration show_command({
    .name = "show",
    .summary = "Print the outcome maps, tables and statistics of a results file",
    .details =
        "Maps stand side by side, to the width of the terminal or of COLUMNS. NO_COLOR turns colour off. "
        "With --where, claims are left out.",
    .options = {results_file_option(),
                table_option(),
                where_option(),
                columns_option(),
                {.name = "--rows",
                 .value_name = "N",
                 .help = "Rows to print of each table, or all",
                 .fallback = "25"},
                {.name = "--maps",
                 .value_name = "N",
                 .help = "Figures to print of each kind, or all",
                 .fallback = "250"}},
    .action = show_file,
});

}  // namespace
}  // namespace gamesweep::jobs
