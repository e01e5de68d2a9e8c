#include "jobs/cli/view_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "jobs/claims/classes.hpp"
#include "jobs/claims/condition.hpp"
#include "jobs/input/error.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/names.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

// Returns how many of the rows that it leaves out might match once they are solved.
std::size_t keep_rows_where(Table& table, const std::string& expression) {
  if (has_classes(table.columns())) {
    const MatchingClasses found = classes_where(expression, table);
    table = table.select(found.rows);
    return found.open;
  }
  const Condition condition(expression, table.columns());
  std::vector<std::size_t> kept;
  std::size_t open = 0;
  Row entries(table.columns().size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    // As for claims, an unfinished row has no answers yet. Its costs so far do count here.
    const bool finished = status_of(table, row) == Status::solved;
    for (const std::size_t column : condition.columns()) {
      const bool is_cost = table.columns()[column].role == ColumnRole::statistic;
      entries[column] = entry_for_claims(table, row, column, finished || is_cost);
    }
    const Truth truth = condition.test(entries, finished);
    if (!truth.value && !truth.fault.empty()) {
      throw ConfigError(std::string(truth.fault) + " at " +
                        describe_entries(table.columns(), entries, condition.columns()));
    }
    if (truth.value == true) kept.push_back(row);
    if (!finished && !truth.value) ++open;
  }
  table = table.select(kept);
  return open;
}

std::size_t rows_in(const Results& results) {
  std::size_t rows = 0;
  for (const SweepResults& sweep : results.sweeps) rows += sweep.table().size();
  return rows;
}

void keep_table(Results& results, const Arguments& arguments) {
  const auto name = arguments.find("--table");
  if (!name) return;
  if (results.find(*name) == nullptr)
    throw UsageError("no table is named " + cited(*name) + "; the file has: " + table_names(results));
  std::erase_if(results.sweeps, [&](const SweepResults& sweep) { return sweep.name != *name; });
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

Option columns_option() {
  return {
      .name = "--columns", .value_name = "NAMES", .help = "Only these columns, such as rows,cols,outcome"};
}

Results read_tables(const Arguments& arguments) {
  Results results = read_results(arguments.get("FILE"));
  keep_table(results, arguments);
  return results;
}

Selection select_rows(Results results, const Arguments& arguments) {
  const auto expression = arguments.find("--where");
  if (!expression) return {std::move(results)};
  const std::size_t all_rows = rows_in(results);
  std::size_t open = 0;
  bool had_claims = false;
  for (SweepResults& sweep : results.sweeps) {
    try {
      open += keep_rows_where(sweep.summary ? *sweep.summary : sweep.jobs, *expression);
    } catch (const ConfigError& error) {
      throw UsageError("--where, in the table " + terminal_text(sweep.name) + ": " + error.what());
    }
    // A verdict on some of the rows could pass for a verdict on all.
    had_claims = had_claims || !sweep.claims.empty();
    sweep.claims.clear();
  }
  std::string notice = fmt::format("Only the rows where {}: {} of {}.", *expression,
                                   grouped(rows_in(results)), grouped(all_rows));
  if (open > 0) notice += fmt::format(" {} might match too.", counted(open, "unfinished row"));
  if (had_claims) notice += " Claims are left out, since they speak of all rows.";
  return {std::move(results), *expression, notice, open};
}

Selection read_selection(const Arguments& arguments) {
  Results results = read_results(arguments.get("FILE"));
  const std::size_t tables = results.sweeps.size();
  keep_table(results, arguments);
  Selection selection = select_rows(std::move(results), arguments);
  if (selection.results.sweeps.size() < tables) {
    selection.notice.insert(
        0, fmt::format("Only one of the file's {} tables.{}", tables, selection.notice.empty() ? "" : " "));
  }
  return selection;
}

std::vector<std::size_t> listed_columns(const Table& table, const Arguments& arguments,
                                        const std::string& flag) {
  if (!arguments.has(flag)) return {};
  std::vector<std::size_t> columns;
  std::istringstream names(arguments.get(flag));
  for (std::string name; std::getline(names, name, ',');) {
    const auto column = table.find(trimmed(name));
    if (!column) {
      std::string known;
      for (const Column& each : table.columns()) known += (known.empty() ? "" : ", ") + each.name;
      throw UsageError(
          fmt::format("{}: no column is named {}; the table has: {}", flag, cited(trimmed(name)), known));
    }
    columns.push_back(*column);
  }
  if (columns.empty()) throw UsageError(flag + " takes names with commas between them");
  return columns;
}

std::string table_names(const Results& results) {
  std::string names;
  for (const SweepResults& sweep : results.sweeps)
    names += (names.empty() ? "" : ", ") + terminal_text(sweep.name);
  return names;
}

}  // namespace gamesweep::jobs
