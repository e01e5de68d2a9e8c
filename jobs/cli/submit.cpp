#include <iostream>

#include "jobs/cli/resource_flags.hpp"
#include "jobs/cli/run_support.hpp"
#include "jobs/cluster/advice.hpp"
#include "jobs/cluster/merge.hpp"
#include "jobs/cluster/ranks/mpi_loader.hpp"
#include "jobs/cluster/slurm_queue.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/run/inherited_progress.hpp"
#include "jobs/run/run.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"
#include "jobs/text/shell.hpp"

namespace gamesweep::jobs {
namespace {

SbatchOptions read_sbatch_options(const Arguments& arguments) try {
  return SbatchOptions(arguments.all("SBATCH_OPTION"));
} catch (const std::invalid_argument& error) {
  throw UsageError(error.what());
}

void check_kind_of_job(const Arguments& arguments, const SbatchOptions& options) {
  if (arguments.has("--shards") == arguments.has("--nodes"))
    throw UsageError("give --shards for an array of separate tasks, or --nodes for one job over MPI");
  if (!arguments.has("--nodes")) return;
  for (const std::string flag : {"--max-running", "--merge-memory"}) {
    if (arguments.has(flag)) throw UsageError(flag + " is for --shards: --nodes sends one job, and no merge");
  }
  if (options.has("nodes")) throw UsageError("--nodes is given twice: leave it out after `--`");
}

Submission read_submission(const Arguments& arguments, const Plan& plan) {
  constexpr std::size_t most_requeues = 1'000'000;
  const std::filesystem::path output = absolute(output_from(arguments, plan));
  Submission submission{
      .name = plan.name,
      .program = std::filesystem::read_symlink("/proc/self/exe"),
      .config = std::filesystem::absolute(arguments.get("CONFIG")),
      .output = weakly_canonical(output.parent_path()) / output.filename(),
      .shard_count = count_from(arguments, "--shards", 1, Shard::largest_count).value_or(1),
      .nodes = count_from(arguments, "--nodes", 1, Shard::largest_count).value_or(0),
      .max_requeues = *count_from(arguments, "--max-requeues", 0, most_requeues),
      .max_running = count_from(arguments, "--max-running", 1, Shard::largest_count).value_or(0),
      .sbatch_options = read_sbatch_options(arguments),
      .merge_memory = size_from(arguments, "--merge-memory").value_or(0)};
  for (const std::string flag : {"--threads", "--memory"}) {
    if (arguments.has(flag))
      submission.run_options.insert(submission.run_options.end(), {flag, arguments.get(flag)});
  }
  return submission;
}

// A task takes the flag, else the config's limit, else what Slurm gives it.
void check_task_limits(const Arguments& arguments, const Limits& config, const SbatchOptions& options) {
  const Limits given{.memory = size_from(arguments, "--memory"),
                     .threads = count_from(arguments, "--threads", 1, most_threads)};
  if (const auto memory = given.memory ? given.memory : config.memory) {
    const std::string source = given.memory ? "--memory" : "the config's `limits.memory`";
    if (const auto allocated = options.bytes_per_process(arguments.has("--nodes"));
        allocated && *allocated < *memory) {
      throw UsageError(source + " lets a task use " + size_text(*memory) +
                       ", but Slurm would kill it at the " + size_text(*allocated) +
                       " that it allocates: ask sbatch for more, or give a lower --memory");
    }
    log_info("a task uses at most " + size_text(*memory) + " of memory: " + source +
             " counts, and not what Slurm allocates with --mem");
  }
  if (const auto threads = given.threads ? given.threads : config.threads) {
    log_info("a task uses " + counted(*threads, "thread") + ": " +
             (given.threads ? "--threads" : "the config's `limits.threads`") +
             " counts, and not what Slurm allocates with --cpus-per-task");
  }
}

void print_job(const BatchJob& job) {
  std::cout << shell_words(job.command) << " <<'END_OF_SCRIPT'\n" << job.script << "END_OF_SCRIPT\n";
}

void print_jobs(const Submission& submission) {
  std::vector<std::string> arrays;
  for (const ShardArray& array : shard_arrays(submission)) {
    print_job(array_job(submission, array, arrays));
    arrays.push_back("ARRAY_JOB" + (arrays.empty() ? "" : "_" + std::to_string(arrays.size() + 1)));
  }
  print_job(merge_job(submission, arrays));
}

void check_none_active(const Submission& submission) {
  if (const auto tasks = active_tasks(submission); !tasks.empty()) {
    throw std::runtime_error("Slurm still has tasks for " + submission.output.string() + ", such as " +
                             tasks.front() + "; wait for them, or end them with scancel");
  }
}

void send_one_job(Submission submission) {
  check_none_active(submission);
  make_folder(log_folder_of(submission.output));
  const SentJob sent = send_job(mpi_job(submission));
  std::cout << "job " << sent.number << " on " << counted(submission.nodes, "node") << ": "
            << submission.output.string() << '\n';
  if (!sent.cluster.empty()) submission.sbatch_options.set("clusters", sent.cluster);
  record_arrays(submission, {sent.number});
}

void send_jobs(Submission submission) {
  check_none_active(submission);
  submission.array_size = largest_array(submission);
  make_folder(log_folder_of(submission.output));
  std::vector<std::string> arrays;
  try {
    for (const ShardArray& array : shard_arrays(submission)) {
      const SentJob sent = send_job(array_job(submission, array, arrays));
      // A dependency holds only within one cluster.
      if (!sent.cluster.empty()) submission.sbatch_options.set("clusters", sent.cluster);
      arrays.push_back(sent.number);
      std::cout << "array job " << arrays.back() << ": shards " << ranges_text(array.shards) << " of "
                << submission.shard_count << '\n';
      record_arrays(submission, arrays);
    }
    const std::string merge = send_job(merge_job(submission, arrays)).number;
    std::cout << "merge job " << merge << ": " << submission.output.string() << '\n';
  } catch (const std::exception&) {
    if (!arrays.empty())
      log_warning("those shards are queued without the merge; submit again when they have ended");
    throw;
  }
}

// A cluster that does not count memory refuses `--mem`, so a small merge asks only if the tasks do.
void size_merge(Submission& submission, const Plan& plan, const JobTracker& surveyed) {
  constexpr std::size_t usual_default = std::size_t{1} << 30;
  const std::size_t bytes = memory_to_merge(plan, surveyed);
  if (submission.merge_memory == 0 && (submission.sbatch_options.memory() || bytes > usual_default))
    submission.merge_memory = bytes;
}

// Tasks and merge read the files of another number of shards only if those would save some work.
void choose_shard_files(const Plan& plan, RunSettings& settings, Submission& submission) {
  const std::vector<std::filesystem::path> files = existing_shard_files(submission.output);
  for (const auto& file : files)
    (submission.nodes == 0 && shard_in_name(file)->count == submission.shard_count ? settings.reuse
                                                                                   : submission.earlier_files)
        .push_back(file);
  if (submission.earlier_files.empty()) return;
  RunSettings with_all = settings;
  with_all.reuse = files;
  if (std::ranges::any_of(submission.earlier_files, has_progress) ||
      survey(plan, with_all).tally().unsolved() < survey(plan, settings).tally().unsolved()) {
    settings.reuse = files;
  } else {
    submission.earlier_files.clear();
  }
}

// As comments, so that what a dry run prints is still a script.
void print_advice(const Arguments& arguments, const Plan& plan, const Submission& submission,
                  const RunSettings& settings, double sampling_seconds) {
  if (sampling_seconds == 0) return;
  std::optional<std::size_t> threads = count_from(arguments, "--threads", 1, most_threads);
  if (!threads) threads = plan.limits.threads;
  if (!threads) threads = submission.sbatch_options.cpus_per_task();
  if (!threads) std::cout << "# this counts on one thread for each task: give --threads or --cpus-per-task\n";
  const Allocation allocation{submission.shard_count, submission.nodes, threads.value_or(1),
                              submission.sbatch_options.time_limit()};
  for (const std::string& line :
       advise(plan, survey(plan, settings), allocation, {sampling_seconds, settings.resources.memory}))
    std::cout << "# " << line << '\n';
}

ExitCode submit_config(const Arguments& arguments) try {
  const double sampling_seconds = sampling_seconds_from(arguments);
  const Plan plan = load_plan(arguments.get("CONFIG"), all_games());
  Submission submission = read_submission(arguments, plan);
  check_kind_of_job(arguments, submission.sbatch_options);
  check_task_limits(arguments, plan.limits, submission.sbatch_options);
  check_unedited(submission.output);
  RunSettings settings{.resources = {.memory = default_memory()}, .output = submission.output};
  if (survey(plan, settings).tally().unsolved() == 0) {
    std::cout << "nothing to submit: every job is solved in " << submission.output.string() << '\n';
    return ExitCode::done;
  }
  choose_shard_files(plan, settings, submission);
  if (submission.nodes > 0) {
    submission.mpi_plugin = load_mpi().slurm_plugin;
    arguments.has("--dry-run") ? print_job(mpi_job(submission)) : send_one_job(submission);
  } else {
    settings.shard.count = submission.shard_count;
    const JobTracker surveyed = survey(plan, settings);
    submission.shards = surveyed.unfinished_shards();
    size_merge(submission, plan, surveyed);
    arguments.has("--dry-run") ? print_jobs(submission) : send_jobs(submission);
  }
  if (arguments.has("--dry-run")) print_advice(arguments, plan, submission, settings, sampling_seconds);
  return ExitCode::done;
} catch (const ForeignFile& error) {
  throw UsageError(std::string(error.what()) + "; nothing was submitted");
}

const Registration submit_command({
    .name = "submit",
    .summary = "Send a config to Slurm, as an array of shards and their merge, or as one job over MPI",
    .details = "Options after `--` go to sbatch, as in `gamesweep submit sweep.yaml --shards 8 -- "
               "--time=1:00:00 -c 16`. A task "
               "that is warned of its time limit saves its work and requeues itself. Submitting again sends "
               "only the unfinished shards.",
    .options = {config_argument(),
                {.name = "SBATCH_OPTION", .help = "For sbatch, after `--`", .occurs = Occurs::any_number},
                {.name = "--shards", .value_name = "N", .help = "How many parts to cut the jobs into"},
                {.name = "--nodes",
                 .value_name = "N",
                 .help = "In place of --shards: one run over MPI, on so many nodes"},
                output_option(),
                threads_option(),
                memory_option(),
                {.name = "--merge-memory",
                 .value_name = "SIZE",
                 .help = "Memory to ask for the merge; by default, an estimate"},
                {.name = "--max-running", .value_name = "N", .help = "The most tasks that run at once"},
                {.name = "--max-requeues",
                 .value_name = "N",
                 .help = "How often a task may requeue itself",
                 .fallback = "100"},
                {.name = "--dry-run",
                 .help = "Print the sbatch commands and their scripts, and advise on shards and time"},
                sample_option()},
    .action = submit_config,
});

}  // namespace
}  // namespace gamesweep::jobs
