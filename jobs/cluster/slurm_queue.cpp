#include "jobs/cluster/slurm_queue.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "jobs/cluster/subprocess.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/file_kind.hpp"

namespace gamesweep::jobs {
namespace {

// A line for each array follows: its number, a space and its name.
constexpr FileKind array_record_kind{"a list of Slurm jobs", "gamesweep arrays 1\n"};

std::filesystem::path array_record_of(const Submission& submission) {
  return log_folder_of(submission.output) / "arrays";
}

// Empty if the command is absent or fails; sbatch then gives the reason, if it matters.
std::string ask_slurm(const Submission& submission, std::vector<std::string> command) try {
  if (const auto clusters = submission.sbatch_options.value("clusters"))
    command.insert(command.begin() + 1, "--clusters=" + *clusters);
  const Completed answer = run_subprocess(std::move(command), "", {"SQUEUE_"});
  return answer.succeeded ? answer.output : "";
} catch (const std::system_error&) {
  return "";
}

}  // namespace

std::string send_job(const BatchJob& job) {
  const Completed sbatch = run_subprocess(job.command, job.script, job.withheld);
  // `number` or `number;cluster`, on the last line: some sites print a banner first.
  std::string number;
  std::istringstream lines(sbatch.output);
  for (std::string word; lines >> word;) number = word.substr(0, word.find(';'));
  // Under `--wait`, sbatch fails if the job does, and that job was sent.
  if (!number.empty() && number.find_first_not_of("0123456789") == std::string::npos) return number;
  throw std::runtime_error(sbatch.succeeded ? "sbatch gave no job number, but: " + sbatch.output
                                            : "sbatch refused the job");
}

std::size_t largest_array(const Submission& submission) {
  const std::string config = ask_slurm(submission, {"scontrol", "show", "config"});
  const auto setting = [&](std::string_view name, std::size_t fallback) -> std::size_t {
    const std::size_t equals = config.find('=', config.find(name));
    return equals == std::string::npos ? fallback : std::strtoull(config.c_str() + equals + 1, nullptr, 10);
  };
  const std::size_t size =
      std::min(setting("MaxArraySize", submission.array_size), setting("max_array_tasks", SIZE_MAX));
  if (size == 0)
    throw std::runtime_error("this cluster allows no job arrays; send each `run --shard` yourself");
  return size;
}

void record_arrays(const Submission& submission, const std::vector<std::string>& numbers) {
  const std::string name = submission.sbatch_options.value("job-name").value_or(job_name(submission));
  std::string text(array_record_kind.opening);
  for (const std::string& number : numbers) text.append(number).append(" ").append(name).append("\n");
  save_file(array_record_of(submission), array_record_kind, text);
}

// A recorded number counts only with its name, since Slurm uses numbers again. Without squeue, the shards'
// locks still keep two tasks off one file.
std::vector<std::string> active_tasks(const Submission& submission) {
  check_replaceable(array_record_of(submission), array_record_kind);
  const std::string recorded = contents_of(array_record_of(submission));
  std::istringstream lines(
      ask_slurm(submission, {"squeue", "--noheader", "--me", "--all", "--format=%i %F %j"}));
  std::vector<std::string> tasks;
  for (std::string line; std::getline(lines, line);) {
    const std::string task = line.substr(0, line.find(' '));
    if (task.find('_') == std::string::npos || task == line) continue;
    const std::string array_and_name = '\n' + line.substr(task.size() + 1) + '\n';
    if (line.ends_with(' ' + job_name(submission)) || recorded.find(array_and_name) != std::string::npos)
      tasks.push_back(task);
  }
  return tasks;
}

}  // namespace gamesweep::jobs
