#include <unistd.h>

#include <iostream>

#include "jobs/cli/resource_flags.hpp"
#include "jobs/cli/run_support.hpp"
#include "jobs/cli/table_output.hpp"
#include "jobs/cli/view_flags.hpp"
#include "jobs/config/read_claims.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/report/terminal/show.hpp"
#include "jobs/run/preparation.hpp"
#include "jobs/run/run.hpp"
#include "jobs/run/signals.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

// A slip in a column's name should not cost a whole search.
void check_view_flags(const PlannedSweep& planned, const Arguments& arguments) {
  if (!shapes_a_table(arguments) && !arguments.has("--where")) return;
  Results blank;
  blank.sweeps.push_back(
      {.name = planned.game->name, .jobs = Table(columns_that_users_see(*planned.game, *planned.sweep))});
  check_table_flags(blank.sweeps[0].jobs, arguments);
  select_rows(std::move(blank), arguments);
}

void print_solution(Results results, const Arguments& arguments) {
  const Selection selection = select_rows(std::move(results), arguments);
  if (shapes_a_table(arguments) || isatty(STDOUT_FILENO) == 0)
    return print_table(selection, arguments, "text");
  if (!selection.notice.empty()) std::cout << terminal_text(selection.notice) << '\n';
  show_answer(
      std::cout, selection.results.sweeps.front(), all_games(),
      {.most_rows = 16, .most_figures = 60, .style = detect_terminal(), .condition = selection.condition});
}

ExitCode solve_words(const Arguments& arguments) {
  RunSettings settings{.resources = resources_from(arguments),
                       .time_limit = seconds_from(arguments, "--time-limit")};
  set_verbosity(arguments.has("--quiet") ? Verbosity::warnings : Verbosity::progress);
  std::atomic<bool>& stop = stop_on_signals();
  Plan plan;
  prepare_within(settings, &stop, "planning", [&](MemoryAccount&) {
    plan = plan_from_words(arguments.get("GAME"), arguments.all("KEY=VALUE"), all_games());
  });
  const PlannedSweep& planned = plan.sweeps.front();
  if (const auto file = arguments.find("--certificate"))
    ask_for_certificate(settings, *file, plan, arguments.all("KEY=VALUE"), all_games());
  check_view_flags(planned, arguments);
  JobTracker tracker = solve_plan(plan, settings, stop);
  const JobCounts tally = tracker.tally();
  print_solution(std::move(tracker.results()), arguments);
  report_work_left(tally, "`gamesweep run` can go on where it stopped, but `solve` starts anew");
  return exit_code_for(tally);
}

const Registration solve_command({
    .name = "solve",
    .summary = "Solve one sweep and print its table",
    .details = "The keys and values are those of a config, as in `gamesweep solve zigzag rows=8 cols=8 "
               "start=3,3`. No results file is written. A terminal gets the answer first, with its board or "
               "values, unless a flag asks for a certain table. The key `where` chooses what to solve, and "
               "--where what to print.",
    .options = {{.name = "GAME", .help = "One of `gamesweep games`", .completion = Completion::game},
                {.name = "KEY=VALUE", .help = "The game's keys, and `where`", .occurs = Occurs::any_number},
                format_option("How to print the table; by default, text"),
                where_option(),
                columns_option(),
                pivot_option(),
                value_option(),
                array_option(),
                threads_option(),
                memory_option(),
                time_limit_option(),
                {.name = "--certificate",
                 .value_name = "FILE",
                 .help = "Write a certificate of the one position's value",
                 .completion = Completion::file},
                {.name = "--quiet", .help = "Show no progress"}},
    .action = solve_words,
});

}  // namespace
}  // namespace gamesweep::jobs
