#include "jobs/cluster/slurm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "jobs/store/checksum.hpp"
#include "jobs/store/output.hpp"
#include "jobs/text/numbers.hpp"
#include "jobs/text/shell.hpp"

namespace gamesweep::jobs {
namespace {

// The program runs in the background, since a shell defers a trap until its foreground command has ended.
// Only Slurm's warning leads to a requeue: exit code 75 alone may mean a job that is always over budget.
constexpr std::string_view run_script = R"(#!/bin/bash
{setup}warned=
trap 'warned=1; kill -USR1 "$task" 2>/dev/null' USR1
trap {on_term} TERM

{run} &
task=$!
while kill -0 "$task" 2>/dev/null; do wait "$task"; done
wait "$task"
code=$?

if [[ $warned && $code -ge 75 && ${{SLURM_RESTART_COUNT:-0}} -lt {requeues} ]]; then
  scontrol requeue "{job}"
fi
exit "$code"
)";

// A site's own choice of plugin stands. srun does not take the job's CPUs for each task by itself.
constexpr std::string_view mpi_lines =
    R"(if ! scontrol show config | grep -Eq '^MpiDefault *= *(pmi|cray)'; then
  export SLURM_MPI_TYPE=${{SLURM_MPI_TYPE:-{plugin}}}
fi
[[ $SLURM_CPUS_PER_TASK ]] && export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK
)";

// For `--mem=0`, which gives a job its whole node and no variable that says so.
constexpr std::string_view whole_node_lines =
    R"(node_memory=$(sinfo --noheader --all --Node --nodes="$SLURMD_NODENAME" --format=%m | head -n 1)
export SLURM_MEM_PER_NODE=$((node_memory > 1 ? node_memory : 0))
)";

constexpr std::string_view merge_script = R"(#!/bin/bash
files=()
for ((shard = 0; shard < {count}; shard++)); do
  files+=({before}"$shard"{after})
done
exec {merge} "${{files[@]}}"
)";

// The names of the shards' files, as the quoted parts before and after the number.
std::pair<std::string, std::string> around_shard_number(const Submission& submission) {
  const std::string first = shard_file(submission.output, {0, submission.shard_count}).string();
  const std::size_t after = first.rfind("-of-" + std::to_string(submission.shard_count));
  return {shell_words({first.substr(0, after - 1)}), shell_words({first.substr(after)})};
}

// Slurm expands `%` in a log's name, unless the name has a backslash; then it expands nothing and drops them.
std::string log_option(const Submission& submission, const std::string& pattern) {
  const std::string folder = log_folder_of(submission.output).string();
  if (folder.find('\\') != std::string::npos) return "--output=gamesweep-" + pattern;
  std::string escaped;
  for (const char letter : folder) escaped += letter == '%' ? "%%" : std::string(1, letter);
  return "--output=" + escaped + "/" + pattern;
}

// sbatch passes these on even under `--export=NONE`, so a task would take the allocation of the job from
// which it was submitted for its own.
std::vector<std::string_view> inherited_variables() {
  return {"SLURM_MEM_",   "SLURM_CPUS_",  "SLURM_CPU_BIND",      "SLURM_TRES_",     "SLURM_NTASKS",
          "SLURM_NPROCS", "SLURM_ARRAY_", "SLURM_RESTART_COUNT", "SBATCH_ARRAY_INX"};
}

void append_words(std::vector<std::string>& command, const std::vector<std::string>& words) {
  command.insert(command.end(), words.begin(), words.end());
}

// What every job's command begins with. The user's options come later, and override these.
BatchJob blank_job(const Submission& submission, const std::string& name, const std::string& log) {
  return {.command = {"sbatch", "--parsable", "--job-name=" + name, "--open-mode=append",
                      log_option(submission, log)},
          .withheld = inherited_variables(),
          .name = submission.sbatch_options.value("job-name").value_or(name),
          .clusters = submission.sbatch_options.clusters()};
}

std::string run_words(const Submission& submission, const std::vector<std::string>& more) {
  std::vector<std::string> run{submission.program, "run", submission.config};
  append_words(run, more);
  for (const auto& file : submission.earlier_files) append_words(run, {"--reuse", file});
  append_words(run, submission.run_options);
  return shell_words(run);
}

std::string memory_lines(const Submission& submission) {
  const auto memory = submission.sbatch_options.memory();
  return std::string(memory && std::strtod(memory->c_str(), nullptr) == 0 ? whole_node_lines : "");
}

struct ScriptParts {
  std::string setup;
  std::string on_term;
  std::string run;
  std::string job;
};

BatchJob requeueing_job(const Submission& submission, const std::string& log, const ScriptParts& parts) {
  BatchJob job = blank_job(submission, job_name(submission), log);
  job.command.emplace_back("--requeue");
  append_words(job.command, submission.sbatch_options.for_array());
  job.script = fmt::format(run_script, fmt::arg("setup", parts.setup), fmt::arg("on_term", parts.on_term),
                           fmt::arg("run", parts.run), fmt::arg("job", parts.job),
                           fmt::arg("requeues", submission.max_requeues));
  return job;
}

}  // namespace

// The digits tell apart the jobs of outputs that have one name in different folders.
std::string job_name(const Submission& submission) {
  std::string name = submission.name;
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  return fmt::format("gamesweep-{}-{:06x}", name, checksum_of(submission.output.string()) >> 40);
}

std::filesystem::path log_folder_of(const std::filesystem::path& output) {
  return with_suffix(output, ".logs");
}

std::vector<ShardArray> shard_arrays(const Submission& submission) {
  std::vector<ShardArray> arrays;
  for (const std::size_t shard : submission.shards) {
    const std::size_t offset = shard - shard % submission.array_size;
    if (arrays.empty() || arrays.back().offset != offset) arrays.push_back({offset});
    arrays.back().shards.push_back(shard);
  }
  return arrays;
}

BatchJob array_job(const Submission& submission, const ShardArray& array,
                   const std::vector<std::string>& earlier) {
  const std::string throttle = submission.max_running > 0 ? "%" + std::to_string(submission.max_running) : "";
  const std::string log = array.offset == 0 ? "shard-%a.log" : fmt::format("shard-{}+%a.log", array.offset);
  const auto [before, after] = around_shard_number(submission);
  BatchJob job = requeueing_job(
      submission, log,
      {.setup = fmt::format("shard=$((SLURM_ARRAY_TASK_ID + {}))\n", array.offset) + memory_lines(submission),
       .on_term = R"('kill -TERM "$task" 2>/dev/null')",
       .run = fmt::format(R"({} --shard "$shard/{}" --output {}"$shard"{})",
                          run_words(submission, {"--reuse", submission.output}), submission.shard_count,
                          before, after),
       .job = "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"});
  std::vector<std::size_t> tasks = array.shards;
  for (std::size_t& task : tasks) task -= array.offset;
  job.command.push_back("--array=" + ranges_text(tasks) + throttle);
  // A limit on running tasks holds within one array only.
  if (!throttle.empty() && !earlier.empty()) job.command.push_back("--dependency=afterany:" + earlier.back());
  return job;
}

// srun passes USR1 on. For TERM it would kill the ranks, which get that from Slurm anyway.
BatchJob mpi_job(const Submission& submission) {
  // Each rank asks after its own node. srun would take the variable for a request to all of them.
  const std::string memory = memory_lines(submission);
  std::vector<std::string> srun{"srun", "--kill-on-bad-exit"};
  if (!memory.empty()) append_words(srun, {"--mem=0", "bash", "-c", memory + R"(exec "$@")", "-"});
  BatchJob job = requeueing_job(
      submission, "run.log",
      {.setup = fmt::format(mpi_lines, fmt::arg("plugin", submission.mpi_plugin)),
       .on_term = ":",
       .run = shell_words(srun) + ' ' + run_words(submission, {"--mpi", "--output", submission.output}),
       .job = "$SLURM_JOB_ID"});
  job.command.push_back("--nodes=" + std::to_string(submission.nodes));
  return job;
}

BatchJob merge_job(const Submission& submission, const std::vector<std::string>& arrays) {
  BatchJob job = blank_job(submission, job_name(submission) + "-merge", "merge.log");
  job.command.emplace_back("--cpus-per-task=1");
  job.withheld.insert(job.withheld.end(), {"SBATCH_MEM_PER", "SBATCH_EXCLUSIVE", "SBATCH_GRES", "SBATCH_GPU",
                                           "SBATCH_CPUS_", "SBATCH_TRES_", "SBATCH_SIGNAL"});
  append_words(job.command, submission.sbatch_options.for_merge());
  if (submission.merge_memory > 0)
    job.command.push_back(fmt::format("--mem={}M", ((submission.merge_memory - 1) >> 20) + 1));
  // With `afterok`, one cancelled task would leave the merge waiting for ever.
  if (!arrays.empty()) job.command.emplace_back("--dependency=afterany");
  for (const std::string& array : arrays) job.command.back() += ":" + array;

  std::vector<std::string> merge{submission.program, "merge",    "--config",
                                 submission.config,  "--output", submission.output};
  merge.insert(merge.end(), submission.earlier_files.begin(), submission.earlier_files.end());
  const auto [before, after] = around_shard_number(submission);
  job.script = fmt::format(merge_script, fmt::arg("merge", shell_words(merge)),
                           fmt::arg("count", submission.shard_count), fmt::arg("before", before),
                           fmt::arg("after", after));
  return job;
}

}  // namespace gamesweep::jobs
