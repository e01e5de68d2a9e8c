#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "jobs/games/zigzag/certificates/strip_certificates.hpp"
#include "jobs/games/zigzag/plan/class_text.hpp"
#include "jobs/games/zigzag/plan/strip_keys.hpp"
#include "jobs/games/zigzag/solve/columns.hpp"
#include "jobs/games/zigzag/solve/strips.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

std::vector<Column> columns_named(const std::vector<std::string_view>& names) {
  std::vector<Column> declared = ZigzagColumns::all();
  for (const Column& column : class_columns()) declared.push_back(column);
  std::vector<Column> columns;
  columns.reserve(names.size());
  for (const std::string_view name : names)
    columns.push_back(*std::ranges::find(declared, name, &Column::name));
  return columns;
}

struct LengthsJob {
  strips::Strip strip;
  std::string starts;  // A name, or one cell.
};

class LengthsSweep final : public Sweep {
 public:
  LengthsSweep(std::vector<LengthsJob> jobs, std::size_t skipped, bool certificates)
      : jobs_(std::move(jobs)), skipped_(skipped), certificates_(certificates) {}

  [[nodiscard]] std::vector<Column> columns() const override {
    std::vector<std::string_view> names{"rows",   "grid",        "stuck",   "goal_a", "goal_b",
                                        "starts", "certificate", "classes", "nodes"};
    if (!certificates_) std::erase(names, "certificate");
    return columns_named(names);
  }
  [[nodiscard]] std::size_t size() const override { return jobs_.size(); }
  [[nodiscard]] std::size_t skipped() const override { return skipped_; }

  [[nodiscard]] Row key(std::size_t job) const override {
    const auto& [strip, starts] = jobs_[job];
    Row row{std::int64_t{strip.rows},  std::string(name(strip.grid)), std::string(name(strip.stuck)),
            goal_text(strip.goals[0]), goal_text(strip.goals[1]),     starts};
    if (certificates_) row.emplace_back(certificate_of(job));
    return row;
  }

  [[nodiscard]] JobEstimate estimate(std::size_t job) const override {
    return strip_estimate(jobs_[job].strip, 1);
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t /*job*/,
                                                          MemoryPool& memory) const override {
    return open_strip_workspace(memory);
  }

  [[nodiscard]] Answer solve(std::size_t job, JobContext& context) const override {
    strips::StripSolver& solver = strip_solver(context);
    const std::uint64_t steps_before = solver.steps();
    const std::optional<strips::OutcomeTable> table = solver.solve_all(jobs_[job].strip, context.budget);
    const bool finished =
        table &&
        write_strip_certificates(jobs_[job].strip, {}, certificates_ ? certificate_of(job) : "", context);
    return {{finished ? Value(classes_text(*table)) : Value(),
             static_cast<std::int64_t>(solver.steps() - steps_before)},
            finished};
  }

 private:
  [[nodiscard]] std::string certificate_of(std::size_t job) const {
    return strip_certificate_name(jobs_[job].strip, fmt::format("{}xn", jobs_[job].strip.rows),
                                  jobs_[job].starts);
  }

  std::vector<LengthsJob> jobs_;
  std::size_t skipped_;
  bool certificates_;
};

std::vector<std::string> start_names(const Setting& start, const strips::Strip& strip, std::size_t& skipped) {
  if (const std::optional<NamedStart> named = named_start(start)) {
    if (named != NamedStart::past_center || strip.rows > 1)
      return {std::string(named_starts.at(static_cast<std::size_t>(*named)))};
    ++skipped;
    return {};
  }
  std::vector<std::string> names;
  for (const Coordinates& point : start.cells()) {
    const auto is_goal = [&](strips::Goal goal) {
      return !goal.in_last_column && point == Coordinates{goal.row, 0};
    };
    if (point.size() == 2 && point[0] < strip.rows && point[1] < endless_cols - 2 &&
        std::ranges::none_of(strip.goals, is_goal)) {
      names.push_back(fmt::format("{},{}", point[0], point[1]));
    } else {
      ++skipped;
    }
  }
  return names;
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
  const strips::Cycle both{std::max(table.before.from, table.after.from),
                           std::lcm(table.before.period, table.after.period)};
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

std::vector<Column> class_columns() {
  using enum ColumnType;
  using enum ColumnRole;
  return {
      {"starts", text, key, "With `cols: all`: the starts that were asked for"},
      {"classes", text, answer, "With `cols: all`, in the table of jobs: the outcome of every class"},
      {"cols_per_i", integer, answer, "With `cols: all`, a row also holds with i times so many more columns"},
      {"cols_per_j", integer, answer, "... and with j times so many more, for all i and j from 0"},
      {"start_col_per_i", integer, answer, "... where the start moves right by i times so many columns"}};
}

std::unique_ptr<Sweep> plan_every_length(const Parameters& parameters) {
  if (parameters.has("rows") && parameters["rows"].is("all"))
    parameters["rows"].fail("only `cols` can be `all`: turn the board, so that its rows are the short side");
  if (!parameters.has("cols") || !parameters["cols"].is("all")) return nullptr;
  const ZigzagKeys keys(parameters);
  parameters.exclude("cols", "shape");
  const auto refuse = [&](const std::string& obstacle) {
    if (!obstacle.empty()) keys["cols"].fail("`all` needs a strip, and " + obstacle);
  };
  refuse(obstacle_to_strips(keys));
  if (!keys["to_move"].is("a"))
    keys["to_move"].fail("with `cols: all`, A moves first: exchange the goals instead");
  std::vector<LengthsJob> jobs;
  std::size_t skipped = 0;
  for (const std::int64_t rows : keys["rows"].integers(1, zigzag::max_searched_cells).expand()) {
    for (const zigzag::Grid grid : grids_of(keys)) {
      for (const zigzag::Stuck stuck : stuck_rules_of(keys)) {
        if (parameters.where_excludes(
                {{"rows", rows}, {"grid", std::string(name(grid))}, {"stuck", std::string(name(stuck))}})) {
          ++skipped;
          continue;
        }
        refuse(obstacle_to_strip(rows, false, grid, stuck));
        for (const auto& goals : strip_goals(keys, {rows, endless_cols}, false, skipped)) {
          const strips::Strip strip{static_cast<int>(rows), grid, false, stuck, goals};
          for (std::string& starts : start_names(keys["start"], strip, skipped))
            jobs.push_back({strip, std::move(starts)});
          parameters.count_jobs({jobs.size()});
        }
      }
    }
  }
  if (jobs.empty())
    parameters.fail(
        "the sweep has no jobs: `where` excludes every strip, or a goal or the start is no cell of its own");
  return std::make_unique<LengthsSweep>(std::move(jobs), skipped, keys["certificates"].boolean());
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
