#include "jobs/games/zigzag/views/class_table.hpp"

#include <algorithm>
#include <utility>

#include "jobs/games/zigzag/plan/class_text.hpp"
#include "jobs/games/zigzag/plan/key_columns.hpp"
#include "jobs/games/zigzag/plan/placements.hpp"
#include "jobs/games/zigzag/solve/value_columns.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

std::vector<Column> columns_named(const std::vector<std::string_view>& names) {
  std::vector<Column> declared = every_zigzag_column();
  std::vector<Column> columns;
  columns.reserve(names.size());
  for (const std::string_view name : names)
    columns.push_back(*std::ranges::find(declared, name, &Column::name));
  return columns;
}

// A least start, and how many columns i and j add before and after it.
struct StartClass {
  strips::Start least;
  std::size_t before_per_i = 0;
  std::size_t after_per_i = 0;
  std::size_t after_per_j = 0;
};

// The centre has as many columns before it as after, or one or two more on one side.
std::vector<StartClass> central_classes(const strips::OutcomeTable& table, NamedStart named) {
  const strips::Cycle both = table.before.joined(table.after);
  std::vector<StartClass> classes;
  for (std::size_t fewer = 0; fewer < both.classes(); ++fewer) {
    for (std::uint64_t cols = 2 * fewer + 1; cols <= 2 * fewer + 3; ++cols) {
      for (const std::int64_t row : central_places(table.rows, named)) {
        for (const std::int64_t col : central_places(static_cast<std::int64_t>(cols), named)) {
          const strips::Start start{cols, {static_cast<int>(row), static_cast<std::uint64_t>(col)}};
          if (start.place.col < cols && std::min(start.place.col, start.columns_after()) == fewer)
            classes.push_back({start, both.step_of(fewer), both.step_of(fewer)});
        }
      }
    }
  }
  return classes;
}

std::vector<StartClass> classes_of(const strips::OutcomeTable& table, const std::string& starts) {
  const Setting setting = Setting::make_scalar(starts);
  const std::optional<NamedStart> named = named_start(setting);
  if (named && named != NamedStart::all) return central_classes(table, *named);
  std::vector<StartClass> classes;
  if (named) {
    for (const strips::Start& start : table.least_starts())
      classes.push_back(
          {start, table.before.step_of(start.place.col), 0, table.after.step_of(start.columns_after())});
    return classes;
  }
  const Coordinates cell = setting.cell();
  const strips::Place place{static_cast<int>(cell.at(0)), static_cast<std::uint64_t>(cell.at(1))};
  for (std::size_t after = 0; after < table.after.classes() && place.row < table.rows; ++after)
    classes.push_back({{place.col + 1 + after, place}, 0, 0, table.after.step_of(after)});
  return classes;
}

void add_classes(const Table& jobs, std::size_t job, Table& table) {
  const auto add = [&](const StartClass& each, Value start_row, Outcome outcome, double seconds) {
    const auto whole = [](std::uint64_t number) { return Value(static_cast<std::int64_t>(number)); };
    table.append({jobs.at(job, "rows"), whole(each.least.cols), jobs.at(job, "grid"), jobs.at(job, "stuck"),
                  jobs.at(job, "goal_a"), jobs.at(job, "goal_b"), jobs.at(job, "starts"),
                  std::move(start_row), whole(each.least.place.col),
                  whole(each.before_per_i + each.after_per_i), whole(each.after_per_j),
                  whole(each.before_per_i), std::string(name(outcome)), jobs.at(job, "status"), seconds});
  };
  // Until it is solved, all of a strip is one class.
  if (status_of(jobs, job) != Status::solved)
    return add({{1, {0, 0}}, 1, 0, 1}, {}, Outcome::unknown, seconds_of(jobs, job));
  const strips::OutcomeTable outcomes = parse_classes_text(to_text(jobs.at(job, "classes")));
  std::vector<StartClass> classes = classes_of(outcomes, to_text(jobs.at(job, "starts")));
  std::erase_if(classes, [&](const StartClass& each) { return outcomes.at(each.least) == Outcome::unknown; });
  std::ranges::sort(classes, {},
                    [](const StartClass& each) { return std::pair(each.least.cols, each.least.place); });
  for (const StartClass& each : classes) {
    add(each, std::int64_t{each.least.place.row}, outcomes.at(each.least),
        seconds_of(jobs, job) / static_cast<double>(classes.size()));
  }
}

}  // namespace

std::vector<Column> every_zigzag_column() {
  using enum ColumnType;
  using enum ColumnRole;
  std::vector<Column> columns = ZigzagKeyColumns::all();
  for (Column& column : ZigzagValueColumns::all()) columns.push_back(std::move(column));
  columns.insert(
      columns.end(),
      {{"cols_per_i", integer, answer,
        "With `cols: all`, a row also holds with i times so many more columns"},
       {"cols_per_j", integer, answer, "... and with j times so many more, for all i and j from 0"},
       {"start_col_per_i", integer, answer, "... where the start moves right by i times so many columns"}});
  return columns;
}

std::optional<Table> class_table(const Table& jobs) {
  if (!jobs.find("classes")) return std::nullopt;
  std::vector<Column> columns =
      columns_named({"rows", "cols", "grid", "stuck", "goal_a", "goal_b", "starts", "start_row", "start_col",
                     "cols_per_i", "cols_per_j", "start_col_per_i", "outcome"});
  columns.insert(columns.end(), {status_column(), seconds_column()});
  Table table(std::move(columns));
  for (std::size_t job = 0; job < jobs.size(); ++job) add_classes(jobs, job, table);
  return table;
}

}  // namespace gamesweep::jobs
