#include "jobs/run/run.hpp"

#include <csignal>
#include <iostream>

#include "jobs/cli/resource_flags.hpp"
#include "jobs/cli/run_support.hpp"
#include "jobs/cluster/ranks/mpi_loader.hpp"
#include "jobs/cluster/ranks/rank.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/run/overview.hpp"
#include "jobs/run/preparation.hpp"
#include "jobs/run/signals.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/names.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  const auto shard =
      slash == std::string::npos ? std::nullopt : shard_of(text.substr(0, slash), text.substr(slash + 1));
  if (shard) return *shard;
  throw UsageError("--shard takes I/N, with I from 0 to N-1 and N up to " +
                   std::to_string(Shard::largest_count) + ", not " + cited(text));
}

// Also sets the limits, by the flags and the config.
Plan plan_config(const Arguments& arguments, RunSettings& settings) {
  const std::atomic<bool>* stop = arguments.has("--dry-run") ? nullptr : &stop_on_signals();
  return plan_within_limits(settings, limits_from(arguments), stop, [&](const LimitsListener& listener) {
    return load_plan(arguments.get("CONFIG"), all_games(), listener);
  });
}

void choose_files(const Arguments& arguments, const Plan& plan, RunSettings& settings) {
  settings.output = output_from(arguments, plan);
  for (const std::string& file : arguments.all("--reuse")) {
    if (!std::filesystem::exists(file)) log_info("there is no " + file + " to reuse");
    settings.reuse.emplace_back(file);
  }
  if (!arguments.has("--shard")) return;
  settings.shard = parse_shard(arguments.get("--shard"));
  if (arguments.has("--output")) return;
  if (!settings.fresh) settings.reuse.push_back(settings.output);
  settings.output = shard_file(settings.output, settings.shard);
}

void log_summary(const JobTracker& tracker, const RunSettings& settings) {
  for (const SweepResults& sweep : tracker.results().sweeps) {
    if (settings.shard.count > 1) break;  // Its tables also list the other shards' jobs.
    const Statistics statistics = statistics_of(sweep.table());
    std::string line = sweep.name + ": " + counted(statistics.rows, "row");
    for (const auto& counts : {statistics.outcomes, statistics.totals}) {
      for (const auto& [label, count] : counts) {
        if (count != 0) line += ", " + std::to_string(count) + " " + label;
      }
    }
    log_info(line);
  }
  const JobCounts tally = tracker.tally();
  const std::filesystem::path journal = journal_of(resolve_output(settings.output));
  log_info("wrote " + (exists(journal) ? journal : settings.output).string() + " after " +
           duration_text(seconds_since(settings.started)) + ": " + tally.text());
  report_work_left(tally, "run the same command again to go on");
}

ExitCode run_config(const Arguments& arguments) try {
  RunSettings settings{.fresh = arguments.has("--fresh"), .command = command_text(arguments)};
  if (arguments.has("--quiet")) set_verbosity(Verbosity::warnings);
  settings.save_every = *seconds_from(arguments, "--save-every");
  const double sampling_seconds = sampling_seconds_from(arguments);
  std::optional<Rank> rank;
  if (arguments.has("--mpi")) {
    std::atomic<bool>& stop = stop_on_signals();
    settings.ranks_on_node = rank.emplace(open_link(), stop).seat().ranks_on_node;
    // The first rank's exit code is the run's.
    if (rank->seat().rank > 0) {
      std::signal(SIGPIPE, SIG_IGN);
      rank->serve([&] { return plan_config(arguments, settings); }, settings);
      return ExitCode::done;
    }
    if (arguments.has("--shard"))
      throw UsageError("--mpi solves all of a config: give it or --shard, not both");
  }
  const Plan plan = plan_config(arguments, settings);
  choose_files(arguments, plan, settings);
  if (rank) rank->enlist(plan, settings);
  if (arguments.has("--dry-run")) {
    std::cout << dry_run_overview(plan, settings, sampling_seconds).text;
    return ExitCode::done;
  }
  std::signal(SIGPIPE, SIG_IGN);  // A reader of the log that goes away must not end the run.
  const JobTracker tracker = run_plan(plan, settings, stop_on_signals());
  log_summary(tracker, settings);
  if (settings.shard.count == 1) print_verdicts(tracker.results());
  // A stop may leave the last answers in the journal alone, and then the file is still to be written.
  return exists(journal_of(resolve_output(settings.output))) ? ExitCode::work_left
                                                             : exit_code_for(tracker.tally());
} catch (const ForeignFile& error) {
  throw UsageError(std::string(error.what()) + "; it is left as it is. Move it, or choose another --output");
} catch (const EditedFile&) {
  throw;
} catch (const DamagedFile& error) {
  throw DamagedFile(std::string(error.what()) +
                    "; it is left as it is. Move it away to solve its jobs again");
}

const Registration run_command({
    .name = "run",
    .summary = "Solve what a config's results file lacks",
    .details = "A run goes on from whatever earlier runs reached, even if they were killed. INT, TERM, USR1, "
               "USR2, HUP and "
               "--time-limit stop it with everything saved. Exit codes: 0 done, 1 failed, 2 bad usage or "
               "config, 75 work left.",
    .options = {config_argument(),
                output_option(),
                threads_option(),
                memory_option(),
                time_limit_option(),
                {.name = "--shard",
                 .value_name = "I/N",
                 .help =
                     "Solve only part I of N, counted from 0, into results/<config name>.shard-I-of-N.h5"},
                {.name = "--mpi",
                 .help = "Be one rank of a run that mpirun or srun has started, into one results file"},
                {.name = "--reuse",
                 .value_name = "FILE",
                 .help = "Also take answers and saved progress from this results file, which is only read",
                 .occurs = Occurs::any_number,
                 .completion = Completion::file},
                {.name = "--save-every",
                 .value_name = "TIME",
                 .help = "How often long searches are saved and the results file is written",
                 .fallback = "60s"},
                {.name = "--dry-run", .help = "Count the jobs, forecast their time, and write nothing"},
                sample_option(),
                {.name = "--fresh", .help = "Discard the output's answers and saved progress"},
                {.name = "--quiet", .help = "Log only warnings and errors"}},
    .action = run_config,
});

}  // namespace
}  // namespace gamesweep::jobs
