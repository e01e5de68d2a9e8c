#include "jobs/cluster/slurm_queue.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "jobs/cluster/subprocess.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/file_kind.hpp"

namespace gamesweep::jobs {
namespace {

// A line for each array follows: its number, a space and its name. One more may name their cluster.
constexpr FileKind array_record_kind{"a list of Slurm jobs", "gamesweep arrays 1\n"};
constexpr std::string_view cluster_line = "\ncluster ";

std::filesystem::path array_record_of(const Submission& submission) {
  return log_folder_of(submission.output) / "arrays";
}

// Empty if the command is absent or fails; sbatch then gives the reason, if it matters.
std::string ask_slurm(const std::string& clusters, std::vector<std::string> command) try {
  if (!clusters.empty()) command.insert(command.begin() + 1, "--clusters=" + clusters);
  const Completed answer = run_subprocess(std::move(command), "", {"SQUEUE_"});
  return answer.succeeded ? answer.output : "";
} catch (const std::system_error&) {
  return "";
}

// A line of sbatch's reply that may give the job's number. Sites print notices before it, and after it.
struct Candidate {
  SentJob job;
  bool is_sure = false;  // No notice looks like it.
};

// `101` or `101;beta`, with any text after a space; or in words, where a site's wrapper drops `--parsable`.
std::optional<Candidate> candidate_in(const std::string& line) {
  constexpr std::string_view in_words = "Submitted batch job ";
  const bool is_in_words = line.starts_with(in_words);
  std::istringstream words(line.substr(is_in_words ? in_words.size() : 0));
  std::string first;
  words >> first;
  const std::size_t end = std::min(first.find(';'), first.size());
  if (end == 0 || first.find_first_not_of("0123456789") < end) return std::nullopt;
  std::string cluster = first.substr(std::min(end + 1, first.size()));
  if (std::string on, word; is_in_words && words >> on >> word && word == "cluster") words >> cluster;
  return Candidate{{first.substr(0, end), cluster}, is_in_words || !cluster.empty()};
}

void keep_queued(std::vector<Candidate>& candidates, const BatchJob& job) {
  const std::string queued =
      '\n' + ask_slurm(job.clusters, {"squeue", "--noheader", "--me", "--all", "--states=all",
                                      "--name=" + job.name, "--format=%F"});
  std::erase_if(candidates, [&](const Candidate& each) {
    return queued.find('\n' + each.job.number + '\n') == std::string::npos;
  });
}

}  // namespace

SentJob send_job(const BatchJob& job) {
  const Completed sbatch = run_subprocess(job.command, job.script, job.withheld);
  std::istringstream lines(sbatch.output);
  std::vector<Candidate> candidates;
  for (std::string line; std::getline(lines, line);) {
    const std::optional<Candidate> candidate = candidate_in(line);
    if (candidate && candidate->is_sure) return candidate->job;
    if (candidate) candidates.push_back(*candidate);
  }
  // Under `--wait`, sbatch fails if the job does, and that job was sent.
  const bool is_bare_number =
      sbatch.succeeded && sbatch.output.find_first_not_of("0123456789\n") == std::string::npos;
  if (candidates.size() > (is_bare_number ? 1 : 0)) keep_queued(candidates, job);
  if (candidates.size() == 1) return candidates.front().job;
  if (!sbatch.succeeded) throw std::runtime_error("sbatch refused the job");
  throw std::runtime_error("the job `" + job.name +
                           "` seems to be queued, but its number is not known: end it with " +
                           "`scancel --name`. sbatch said: " + sbatch.output);
}

std::size_t largest_array(const Submission& submission) {
  std::size_t size = SIZE_MAX;
  // scontrol takes one cluster at a time.
  std::istringstream clusters(submission.sbatch_options.clusters() + ",");
  for (std::string cluster; std::getline(clusters, cluster, ',');) {
    const std::string config = ask_slurm(cluster, {"scontrol", "show", "config"});
    const auto setting = [&](std::string_view name, std::size_t fallback) -> std::size_t {
      const std::size_t equals = config.find('=', config.find(name));
      return equals == std::string::npos ? fallback : std::strtoull(config.c_str() + equals + 1, nullptr, 10);
    };
    size = std::min(
        {size, setting("MaxArraySize", submission.array_size), setting("max_array_tasks", SIZE_MAX)});
  }
  if (size == 0)
    throw std::runtime_error("this cluster allows no job arrays; send each `run --shard` yourself");
  return size;
}

void record_arrays(const Submission& submission, const std::vector<std::string>& numbers) {
  const std::string name = submission.sbatch_options.value("job-name").value_or(job_name(submission));
  std::string text(array_record_kind.opening);
  for (const std::string& number : numbers) text.append(number).append(" ").append(name).append("\n");
  if (const std::string cluster = submission.sbatch_options.clusters(); !cluster.empty())
    text.append(cluster_line.substr(1)).append(cluster).append("\n");
  save_file(array_record_of(submission), array_record_kind, text);
}

// A recorded number counts only with its name, since Slurm uses numbers again. Without squeue, the shards'
// locks still keep two tasks off one file.
std::vector<std::string> active_tasks(const Submission& submission) {
  check_replaceable(array_record_of(submission), array_record_kind);
  const std::string recorded = contents_of(array_record_of(submission));
  std::set<std::string> clusters{submission.sbatch_options.clusters()};
  if (const std::size_t line = recorded.find(cluster_line); line != std::string::npos) {
    const std::size_t name = line + cluster_line.size();
    clusters.insert(recorded.substr(name, recorded.find('\n', name) - name));
  } else if (!recorded.empty()) {
    clusters.emplace();
  }
  std::stringstream lines;
  for (const std::string& names : clusters)
    lines << ask_slurm(names, {"squeue", "--noheader", "--me", "--all", "--format=%i %F %j"});
  std::vector<std::string> tasks;
  for (std::string line; std::getline(lines, line);) {
    const std::string task = line.substr(0, line.find(' '));
    if (task == line) continue;
    const std::string array_and_name = '\n' + line.substr(task.size() + 1) + '\n';
    if (line.ends_with(' ' + job_name(submission)) || recorded.find(array_and_name) != std::string::npos)
      tasks.push_back(task);
  }
  return tasks;
}

}  // namespace gamesweep::jobs
