#include <iostream>
#include <sstream>

#include "jobs/cli/view_flags.hpp"
#include "jobs/report/table_writer.hpp"

namespace gamesweep::jobs {
namespace {

std::size_t column_named(const Table& table, const std::string& name) {
  if (const auto column = table.find(name)) return *column;
  std::string names;
  for (const Column& column : table.columns()) names += (names.empty() ? "" : ", ") + column.name;
  throw UsageError("no column is named `" + name + "`; the table has: " + names);
}

std::vector<std::size_t> listed_columns(const Table& table, const std::string& list) {
  std::vector<std::size_t> columns;
  std::istringstream names(list);
  for (std::string name; std::getline(names >> std::ws, name, ',');)
    columns.push_back(column_named(table, name));
  if (columns.empty()) throw UsageError("--columns takes names with commas between them");
  return columns;
}

ExitCode export_table(const Arguments& arguments) {
  const Results results = read_selection(arguments);
  if (results.sweeps.size() != 1)
    throw UsageError("choose a table with --table; the file has: " + table_names(results));
  const Table& table = results.sweeps[0].table();
  const TableFormat format = find_table_format(arguments.get("--format")).value();
  if (const auto list = arguments.find("--columns")) {
    write_table(std::cout, table, format, listed_columns(table, *list));
  } else {
    write_table(std::cout, table, format);
  }
  return ExitCode::done;
}

const Registration export_command({
    .name = "export",
    .summary = "Print one table of a results file as CSV, JSON, Markdown or LaTeX",
    .details =
        "--table is needed when the file has several. Unfinished rows are printed too, with their status.",
    .options = {results_file_option(),
                {.name = "--format",
                 .value_name = "FORMAT",
                 .help = "How to write the table",
                 .choices = std::vector<std::string>(table_format_names.begin(), table_format_names.end()),
                 .fallback = "csv"},
                table_option(),
                where_option(),
                {.name = "--columns",
                 .value_name = "NAMES",
                 .help = "Only these columns, such as rows,cols,outcome"}},
    .action = export_table,
});

}  // namespace
}  // namespace gamesweep::jobs
