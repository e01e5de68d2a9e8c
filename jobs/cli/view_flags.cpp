#include "jobs/cli/view_flags.hpp"

#include "jobs/claims/condition.hpp"
#include "jobs/input/error.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

Table rows_where(const Table& table, const std::string& expression) {
  const Condition condition(expression, table.columns());
  std::vector<std::size_t> kept;
  Row entries(table.columns().size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (const std::size_t column : condition.columns()) entries[column] = table.at(row, column);
    if (condition.test(entries).value.value_or(false)) kept.push_back(row);
  }
  return table.select(kept);
}

void narrow_sweep(SweepResults& sweep, const std::string& expression) {
  Table& table = sweep.summary ? *sweep.summary : sweep.jobs;
  try {
    table = rows_where(table, expression);
  } catch (const ConfigError& error) {
    throw UsageError("--where, in the table " + terminal_text(sweep.name) + ": " + error.what());
  }
  // A verdict on some of the rows could pass for a verdict on all.
  sweep.claims.clear();
}

}  // namespace

Option results_file_option() {
  return {.name = "FILE", .help = "A results file", .completion = Completion::file};
}

Option table_option() {
  return {.name = "--table", .value_name = "NAME", .help = "Only the sweep with this name"};
}

Option where_option() {
  return {.name = "--where", .value_name = "CONDITION", .help = "Only these rows, such as 'outcome == draw'"};
}

Results read_selection(const Arguments& arguments) {
  Results results = read_results(arguments.get("FILE"));
  if (const auto name = arguments.find("--table")) {
    if (results.find(*name) == nullptr) {
      throw UsageError("no table is named `" + *name + "`; the file has: " + table_names(results));
    }
    std::erase_if(results.sweeps, [&](const SweepResults& sweep) { return sweep.name != *name; });
  }
  if (const auto expression = arguments.find("--where")) {
    for (SweepResults& sweep : results.sweeps) narrow_sweep(sweep, *expression);
  }
  return results;
}

std::string table_names(const Results& results) {
  std::string names;
  for (const SweepResults& sweep : results.sweeps)
    names += (names.empty() ? "" : ", ") + terminal_text(sweep.name);
  return names;
}

}  // namespace gamesweep::jobs
