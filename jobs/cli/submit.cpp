#include <iostream>

#include "jobs/cli/resource_flags.hpp"
#include "jobs/cli/run_support.hpp"
#include "jobs/cluster/slurm.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/run/run.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"
#include "jobs/text/shell.hpp"

namespace gamesweep::jobs {
namespace {

Submission read_submission(const Arguments& arguments, const Plan& plan) {
  constexpr std::size_t most_requeues = 1'000'000;
  const std::filesystem::path output = absolute(output_from(arguments, plan));
  Submission submission{
      .name = plan.name,
      .program = std::filesystem::read_symlink("/proc/self/exe"),
      .config = std::filesystem::absolute(arguments.get("CONFIG")),
      .output = weakly_canonical(output.parent_path()) / output.filename(),
      .shard_count = *count_from(arguments, "--shards", 1, Shard::largest_count),
      .max_requeues = *count_from(arguments, "--max-requeues", 0, most_requeues),
      .max_running = count_from(arguments, "--max-running", 1, Shard::largest_count).value_or(0),
      .sbatch_options = arguments.all("SBATCH_OPTION")};
  for (const std::string flag : {"--threads", "--memory"}) {
    if (arguments.has(flag))
      submission.run_options.insert(submission.run_options.end(), {flag, arguments.get(flag)});
  }
  const std::vector<std::string>& options = submission.sbatch_options;
  if (!options.empty() && !options.front().starts_with('-')) {
    throw UsageError("`" + options.front() + "` is not an option of sbatch; submit takes one config");
  }
  for (const std::string& option : options) {
    if (option.starts_with("--array") || option.starts_with("-a") || option.starts_with("--wrap")) {
      throw UsageError(option +
                       ": submit makes the array and its script itself; see --shards and --max-running");
    }
  }
  return submission;
}

void print_job(const BatchJob& job) {
  std::cout << shell_words(job.command) << " <<'END_OF_SCRIPT'\n" << job.script << "END_OF_SCRIPT\n";
}

void print_jobs(const Submission& submission) {
  if (!submission.shards.empty()) print_job(array_job(submission));
  print_job(merge_job(submission, submission.shards.empty() ? "" : "ARRAY_JOB"));
}

void send_jobs(const Submission& submission) {
  if (const auto tasks = active_tasks(submission); !tasks.empty()) {
    throw std::runtime_error("Slurm still has tasks for " + submission.output.string() + ", such as " +
                             tasks.front() + "; wait for them, or end them with scancel");
  }
  make_folder(log_folder_of(submission.output));
  std::string array;
  if (!submission.shards.empty()) {
    array = send_job(array_job(submission));
    std::cout << "array job " << array << ": shards " << ranges_text(submission.shards) << " of "
              << submission.shard_count << '\n';
  }
  try {
    const std::string merge = send_job(merge_job(submission, array));
    std::cout << "merge job " << merge << ": " << submission.output.string() << '\n';
  } catch (const std::exception&) {
    if (!array.empty()) log_warning("the array is queued without its merge; submit again when it has ended");
    throw;
  }
}

ExitCode submit_config(const Arguments& arguments) try {
  const Plan plan = load_plan(arguments.get("CONFIG"), all_games());
  Submission submission = read_submission(arguments, plan);
  RunSettings settings{.resources = resources_from(arguments, plan.limits), .output = submission.output};
  if (survey(plan, settings).tally().unsolved() == 0) {
    std::cout << "nothing to submit: every job is solved in " << submission.output.string() << '\n';
    return ExitCode::done;
  }
  settings.shard.count = submission.shard_count;
  settings.reuse = existing_shard_files(submission.output);
  // The tasks and the merge read only the output and the files of this many shards.
  if (std::erase_if(settings.reuse, [&](const auto& file) {
        return shard_in_name(file)->count != submission.shard_count;
      }) > 0) {
    log_warning(
        "there are files from another number of shards; answers in them that were never merged are found "
        "again");
  }
  submission.shards = survey(plan, settings).unfinished_shards();
  arguments.has("--dry-run") ? print_jobs(submission) : send_jobs(submission);
  return ExitCode::done;
} catch (const ForeignFile& error) {
  throw UsageError(std::string(error.what()) + "; nothing was submitted");
}

const Registration submit_command({
    .name = "submit",
    .summary = "Send a config to Slurm, as an array of shards and their merge",
    .details = "Options after `--` go to sbatch, as in `gamesweep submit sweep.yaml --shards 8 -- "
               "--time=1:00:00 -c 16`. A task "
               "that is warned of its time limit saves its work and requeues itself. Submitting again sends "
               "only the unfinished shards.",
    .options = {config_argument(),
                {.name = "SBATCH_OPTION", .help = "For sbatch, after `--`", .occurs = Occurs::any_number},
                {.name = "--shards",
                 .value_name = "N",
                 .help = "How many parts to cut the jobs into",
                 .occurs = Occurs::once},
                output_option(),
                threads_option(),
                memory_option(),
                {.name = "--max-running", .value_name = "N", .help = "The most tasks that run at once"},
                {.name = "--max-requeues",
                 .value_name = "N",
                 .help = "How often a task may requeue itself",
                 .fallback = "100"},
                {.name = "--dry-run", .help = "Print the sbatch commands and their scripts"}},
    .action = submit_config,
});

}  // namespace
}  // namespace gamesweep::jobs
