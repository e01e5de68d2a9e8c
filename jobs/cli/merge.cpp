#include "jobs/cluster/merge.hpp"

#include "jobs/cli/resource_flags.hpp"
#include "jobs/cli/run_support.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode merge_files(const Arguments& arguments) try {
  const std::vector<std::string>& files = arguments.all("FILE");
  MergeRequest request{.inputs = {files.begin(), files.end()},
                       .output = arguments.get("--output"),
                       .command = command_text(arguments),
                       .memory = memory_from(arguments)};
  check_output_name(request.output);
  std::optional<Plan> plan;
  if (arguments.has("--config"))
    request.plan = &plan.emplace(load_plan(arguments.get("--config"), all_games()));

  const Merged merged = merge_outputs(request, all_games());
  report_retained(merged.results);
  log_info("wrote " + request.output.string() + ": " + merged.tally.text());
  if (merged.tally.unsolved() > 0) {
    for (const std::string& shards : merged.missing_shards) log_warning("missing shards: " + shards);
    log_warning(counted(merged.tally.unsolved(), "job") +
                " not solved; run or submit again, and merge again");
  }
  print_verdicts(merged.results);
  return exit_code_for(merged.tally);
} catch (const ForeignFile& error) {
  throw UsageError(std::string(error.what()) + "; nothing was written");
} catch (const Conflict& error) {
  throw Conflict(std::string(error.what()) + "; nothing was written");
}

const Registration merge_command({
    .name = "merge",
    .summary = "Join shards, or separate runs, into one results file",
    .details =
        "Files may overlap, but conflicting answers are refused. Answers in the inputs' journals, and in the "
        "output if it "
        "exists, are kept too. Missing shards are named, their jobs stay pending, and the exit code is 75.",
    .options = {{.name = "FILE",
                 .help = "Results files",
                 .occurs = Occurs::at_least_once,
                 .completion = Completion::file},
                {.name = "--output",
                 .value_name = "FILE",
                 .help = "The joined file",
                 .occurs = Occurs::once,
                 .completion = Completion::file},
                {.name = "--config",
                 .value_name = "CONFIG",
                 .help = "Make this config's tables, not those of the inputs",
                 .completion = Completion::file},
                memory_option()},
    .action = merge_files,
});

}  // namespace
}  // namespace gamesweep::jobs
