#include "jobs/cli/table_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

#include "jobs/cli/view_flags.hpp"
#include "jobs/report/reshape.hpp"
#include "jobs/table/outcomes.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/names.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view bfile_format = "bfile";

PivotColumns pivot_columns(const Table& table, const Arguments& arguments) {
  const std::vector<std::size_t> heads = listed_columns(table, arguments, "--pivot");
  if (heads.size() != 2 || heads[0] == heads[1])
    throw UsageError("--pivot takes two columns, such as rows,cols: one runs down, and the other across");
  std::vector<std::size_t> values = listed_columns(table, arguments, "--value");
  if (values.empty()) values = outcome_columns_of(table);
  if (values.size() != 1)
    throw UsageError("--pivot needs --value, with the one column whose entries fill the table");
  return {heads[0], heads[1], values[0]};
}

const Array& array_named(const Results& results, const std::string& name) {
  const Array* found = nullptr;
  std::vector<std::string> names;
  for (const SweepResults& sweep : results.sweeps) {
    for (const Array& array : sweep.arrays) {
      names.push_back(terminal_text(array.name));
      if (array.name != name) continue;
      if (found != nullptr && *found != array)
        throw UsageError("several tables have an array " + cited(name) + "; choose one with --table");
      found = &array;
    }
  }
  if (found != nullptr) return *found;
  std::string message = "no array is named " + cited(name);
  if (names.empty()) throw UsageError(message + "; there are none");
  if (const auto close = closest_name(name, names)) message += "; did you mean " + cited(*close) + '?';
  constexpr std::size_t most_listed = 40;
  const std::size_t all = names.size();
  names.resize(std::min(all, most_listed));
  throw UsageError(
      fmt::format("{}\nThe arrays: {}{}", message, fmt::join(names, ", "),
                  all > most_listed ? fmt::format(", and {} more", grouped(all - most_listed)) : ""));
}

// Its entries are only the least of each class, and would pass for all that there are.
void refuse_stepped(const Table& table, std::size_t column, std::string_view shape) {
  if (!is_stepped(table, column)) return;
  throw UsageError(
      fmt::format("{} cannot run along {}, since each row of this table is a class of games. Sweep a range, "
                  "such as cols=3..40",
                  shape, cited(table.columns()[column].name)));
}

TableView chosen_view(const Selection& selection, const Arguments& arguments, TableFormat format) {
  if (const auto name = arguments.find("--array"))
    return array_view(array_named(selection.results, *name), format);
  const Table& table = selection.results.sweeps.at(0).table();
  if (arguments.has("--pivot")) return pivot(table, pivot_columns(table, arguments), format);
  return arguments.has("--columns") ? view_of(table, listed_columns(table, arguments, "--columns"))
                                    : view_of(table);
}

}  // namespace

Option format_option(const std::string& help) {
  std::vector<std::string> names(table_format_names.begin(), table_format_names.end());
  names.emplace_back(bfile_format);
  return {.name = "--format", .value_name = "FORMAT", .help = help, .choices = names};
}

Option pivot_option() {
  return {.name = "--pivot",
          .value_name = "DOWN,ACROSS",
          .help = "A two-way table by these columns, such as rows,cols"};
}

Option value_option() {
  return {.name = "--value",
          .value_name = "NAME",
          .help = "The column that fills a two-way table; by default, the outcome"};
}

Option array_option() {
  return {
      .name = "--array", .value_name = "NAME", .help = "An array in place of the table, such as maps/8x8"};
}

bool shapes_a_table(const Arguments& arguments) {
  return std::ranges::any_of(std::array{"--format", "--columns", "--pivot", "--array"},
                             [&](const char* flag) { return arguments.has(flag); });
}

void check_table_flags(const Table& table, const Arguments& arguments) {
  const auto forbid = [&](const std::string& one, const std::string& other) {
    if (arguments.has(one) && arguments.has(other)) throw UsageError(one + " does not go with " + other);
  };
  forbid("--pivot", "--columns");
  for (const char* flag : {"--pivot", "--columns", "--where"}) forbid("--array", flag);
  if (arguments.has("--value") && !arguments.has("--pivot")) throw UsageError("--value needs --pivot");
  if (arguments.has("--pivot")) {
    const PivotColumns chosen = pivot_columns(table, arguments);
    for (const std::size_t head : {chosen.down, chosen.across}) refuse_stepped(table, head, "--pivot");
  }
  const std::vector<std::size_t> columns = listed_columns(table, arguments, "--columns");
  if (arguments.find("--format") != bfile_format || arguments.has("--array")) return;
  if (columns.empty() || columns.size() > 2)
    throw UsageError("a b-file needs its index and its value, as in --columns heap,grundy");
  refuse_stepped(table, columns[0], "a b-file");
}

void print_table(const Selection& selection, const Arguments& arguments, const std::string& usual_format) {
  const std::string name = arguments.find("--format").value_or(usual_format);
  const TableFormat format = find_table_format(name).value_or(TableFormat::csv);
  const TableView view = chosen_view(selection, arguments, format);
  if (name == bfile_format && view.columns.size() == 1 && selection.open_rows > 0) {
    throw UsageError("the terms cannot be numbered: " + counted(selection.open_rows, "unfinished row") +
                     " might be among them");
  }
  // Only `solve` comes here with such rows, and its exit code says that work is left.
  if (selection.open_rows > 0)
    log_warning(counted(selection.open_rows, "unfinished row") + " might match --where too");
  if (name != bfile_format) return write_table(std::cout, view, format);
  if (const std::size_t left_out = write_bfile(std::cout, view); left_out > 0)
    log_warning("the b-file ends before " + counted(left_out, "unknown term"));
}

}  // namespace gamesweep::jobs
