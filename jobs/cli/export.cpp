#include "jobs/cli/table_output.hpp"
#include "jobs/cli/view_flags.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode export_table(const Arguments& arguments) {
  const Selection selection = read_selection(arguments);
  const std::vector<SweepResults>& sweeps = selection.results.sweeps;
  if (sweeps.empty() || (sweeps.size() > 1 && !arguments.has("--array")))
    throw UsageError("choose a table with --table; the file has: " + table_names(selection.results));
  check_table_flags(sweeps[0].table(), arguments);
  if (selection.open_rows > 0) {
    throw UsageError(
        "--where: " + counted(selection.open_rows, "unfinished row") +
        " might match too. Finish the run, or add `and status == solved` to leave such rows out");
  }
  print_table(selection, arguments, "csv");
  return ExitCode::done;
}

const Registration export_command({
    .name = "export",
    .summary = "Print a table or array of a results file as CSV, JSON, Markdown, LaTeX or a b-file",
    .details =
        "--table is needed when the file has several. Unfinished rows are printed too, with their status.",
    .options = {results_file_option(), format_option("How to write the table; by default, csv"),
                table_option(), where_option(), columns_option(), pivot_option(), value_option(),
                array_option()},
    .action = export_table,
});

}  // namespace
}  // namespace gamesweep::jobs
