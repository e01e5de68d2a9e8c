#include <iostream>

#include "jobs/cli/run_support.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/run/run.hpp"
#include "jobs/store/output.hpp"

namespace gamesweep::jobs {
namespace {

std::string state_of(const std::filesystem::path& file) {
  const std::filesystem::path output = resolve_output(file);
  if (OutputLock::is_held(output)) return "a run is under way";
  if (std::filesystem::exists(journal_of(output)))
    return "its last run was cut short; the next run or merge publishes its journal";
  return std::filesystem::exists(output) ? "no run is under way" : "not written yet";
}

ExitCode print_status(const Arguments& arguments) {
  const Plan plan = load_plan(arguments.get("CONFIG"), all_games());
  RunSettings settings{.resources = {.memory = default_memory()}, .output = output_from(arguments, plan)};
  check_unedited(settings.output);
  settings.reuse = existing_shard_files(settings.output);
  print_tallies(survey(plan, settings), plan, settings);
  std::cout << settings.output.string() << ": " << state_of(settings.output) << '\n';
  for (const auto& file : settings.reuse) std::cout << file.string() << ": " << state_of(file) << '\n';
  return ExitCode::done;
}

const Registration status_command({
    .name = "status",
    .summary = "Count a config's solved, over-budget, failed and pending jobs",
    .details =
        "It reads the results file, the files of its shards and their journals, and is safe during a run.",
    .options = {config_argument(), output_option()},
    .action = print_status,
});

}  // namespace
}  // namespace gamesweep::jobs
