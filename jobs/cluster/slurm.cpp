#include "jobs/cluster/slurm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "jobs/cluster/subprocess.hpp"
#include "jobs/store/checksum.hpp"
#include "jobs/store/output.hpp"
#include "jobs/text/numbers.hpp"
#include "jobs/text/shell.hpp"

namespace gamesweep::jobs {
namespace {

// The program runs in the background, since a shell defers a trap until its foreground command has ended.
// Only Slurm's warning leads to a requeue: exit code 75 alone may mean a job that is always over budget.
constexpr std::string_view array_script = R"(#!/bin/bash
shard=$SLURM_ARRAY_TASK_ID
warned=
trap 'warned=1; kill -USR1 "$task" 2>/dev/null' USR1
trap 'kill -TERM "$task" 2>/dev/null' TERM

{run} --shard "$shard/{count}" --output {before}"$shard"{after} &
task=$!
while kill -0 "$task" 2>/dev/null; do wait "$task"; done
wait "$task"
code=$?

if [[ $warned && $code -ge 75 && ${{SLURM_RESTART_COUNT:-0}} -lt {requeues} ]]; then
  scontrol requeue "${{SLURM_ARRAY_JOB_ID}}_$shard"
fi
exit "$code"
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

// The digits tell apart the jobs of outputs that have one name in different folders.
std::string job_name(const Submission& submission) {
  std::string name = submission.name;
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  return fmt::format("gamesweep-{}-{:06x}", name, checksum_of(submission.output.string()) >> 40);
}

// Slurm expands `%` in a log's name, unless the name has a backslash; then it expands nothing and drops them.
std::string log_option(const Submission& submission, const std::string& pattern) {
  const std::string folder = log_folder_of(submission.output).string();
  if (folder.find('\\') != std::string::npos) return "--output=gamesweep-" + pattern;
  std::string escaped;
  for (const char letter : folder) escaped += letter == '%' ? "%%" : std::string(1, letter);
  return "--output=" + escaped + "/" + pattern;
}

}  // namespace

std::filesystem::path log_folder_of(const std::filesystem::path& output) {
  return with_suffix(output, ".logs");
}

BatchJob array_job(const Submission& submission) {
  const std::string throttle = submission.max_running > 0 ? "%" + std::to_string(submission.max_running) : "";
  BatchJob job{{"sbatch", "--parsable", "--job-name=" + job_name(submission), "--requeue",
                "--signal=B:USR1@60", "--open-mode=append", log_option(submission, "shard-%a.log")}};
  job.command.insert(job.command.end(), submission.sbatch_options.begin(), submission.sbatch_options.end());
  job.command.push_back("--array=" + ranges_text(submission.shards) + throttle);

  std::vector<std::string> run{submission.program, "run", submission.config, "--reuse", submission.output};
  run.insert(run.end(), submission.run_options.begin(), submission.run_options.end());
  const auto [before, after] = around_shard_number(submission);
  job.script = fmt::format(array_script, fmt::arg("run", shell_words(run)),
                           fmt::arg("count", submission.shard_count), fmt::arg("before", before),
                           fmt::arg("after", after), fmt::arg("requeues", submission.max_requeues));
  return job;
}

BatchJob merge_job(const Submission& submission, const std::string& array_number) {
  BatchJob job{{"sbatch", "--parsable", "--job-name=" + job_name(submission) + "-merge", "--open-mode=append",
                log_option(submission, "merge.log")}};
  job.command.insert(job.command.end(), submission.sbatch_options.begin(), submission.sbatch_options.end());
  // With `afterok`, one cancelled task would leave the merge waiting for ever.
  if (!array_number.empty()) job.command.push_back("--dependency=afterany:" + array_number);

  const std::string merge = shell_words(
      {submission.program, "merge", "--config", submission.config, "--output", submission.output});
  const auto [before, after] = around_shard_number(submission);
  job.script = fmt::format(merge_script, fmt::arg("merge", merge), fmt::arg("count", submission.shard_count),
                           fmt::arg("before", before), fmt::arg("after", after));
  return job;
}

std::string send_job(const BatchJob& job) {
  const Completed sbatch = run_subprocess(job.command, job.script);
  if (!sbatch.succeeded) throw std::runtime_error("sbatch refused the job");
  // `number` or `number;cluster`, on the last line: some sites print a banner first.
  std::string number;
  std::istringstream lines(sbatch.output);
  for (std::string word; lines >> word;) number = word.substr(0, word.find(';'));
  if (number.empty() || number.find_first_not_of("0123456789") != std::string::npos) {
    throw std::runtime_error("sbatch gave no job number, but: " + sbatch.output);
  }
  return number;
}

std::vector<std::string> active_tasks(const Submission& submission) try {
  const Completed squeue =
      run_subprocess({"squeue", "--noheader", "--me", "--states=PENDING,RUNNING,SUSPENDED",
                      "--name=" + job_name(submission), "--format=%i"},
                     "");
  std::vector<std::string> tasks;
  std::istringstream lines(squeue.succeeded ? squeue.output : "");
  for (std::string task; lines >> task;) tasks.push_back(task);
  return tasks;
} catch (const std::system_error&) {
  return {};  // Without squeue, the shards' locks still keep two tasks off one file.
}

}  // namespace gamesweep::jobs
