#include <iostream>

#include "jobs/cli/run_support.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/run/overview.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode print_status(const Arguments& arguments) {
  const Plan plan = load_plan(arguments.get("CONFIG"), all_games());
  std::cout << status_overview(plan, output_from(arguments, plan)).text;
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
