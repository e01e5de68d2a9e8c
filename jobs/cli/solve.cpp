#include <iostream>

#include "jobs/cli/resource_flags.hpp"
#include "jobs/cli/run_support.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/report/table_writer.hpp"
#include "jobs/run/preparation.hpp"
#include "jobs/run/run.hpp"
#include "jobs/run/signals.hpp"
#include "jobs/store/file_kind.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode solve_words(const Arguments& arguments) {
  RunSettings settings{.resources = resources_from(arguments),
                       .time_limit = time_limit_from(arguments),
                       .certificate = arguments.find("--certificate").value_or("")};
  set_verbosity(arguments.has("--quiet") ? Verbosity::warnings : Verbosity::progress);
  std::atomic<bool>& stop = stop_on_signals();
  Plan plan;
  prepare_within(settings, &stop, "planning", [&](MemoryAccount&) {
    plan = plan_from_words(arguments.get("GAME"), arguments.all("KEY=VALUE"), all_games());
  });
  const PlannedSweep& planned = plan.sweeps.front();
  if (arguments.has("--certificate")) {
    if (planned.game->check_certificate == nullptr)
      throw UsageError("--certificate: the game " + planned.game->name + " has no certificates");
    // The game's own key refuses what it cannot certify.
    std::vector<std::string> words = arguments.all("KEY=VALUE");
    std::erase_if(words, [](const std::string& word) { return word.starts_with("certificates="); });
    words.emplace_back("certificates=true");
    plan_from_words(planned.game->name, words, all_games());
    if (settings.certificate.empty()) throw UsageError("--certificate needs the name of a file");
    check_replaceable(settings.certificate, certificate_kind);
    if (planned.sweep->size() != 1) {
      throw UsageError("--certificate takes one position, and these keys give " +
                       counted(planned.sweep->size(), "position"));
    }
  }
  const JobTracker tracker = solve_plan(plan, settings, stop);
  write_table(std::cout, tracker.results().sweeps.front().table(),
              *find_table_format(arguments.get("--format")));
  report_work_left(tracker.tally(), "`gamesweep run` can go on where it stopped, but `solve` starts anew");
  return exit_code_for(tracker.tally());
}

const Registration solve_command({
    .name = "solve",
    .summary = "Solve one sweep and print its table",
    .details = "The keys and values are those of a config, as in `gamesweep solve zigzag rows=8 cols=8 "
               "start=3,3`. No results file is written.",
    .options = {{.name = "GAME", .help = "One of `gamesweep games`", .completion = Completion::game},
                {.name = "KEY=VALUE", .help = "The game's keys, and `where`", .occurs = Occurs::any_number},
                {.name = "--format",
                 .value_name = "FORMAT",
                 .help = "How to print the table",
                 .choices = {table_format_names.begin(), table_format_names.end()},
                 .fallback = "text"},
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
