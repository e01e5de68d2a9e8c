#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

// Slurm's scripts and commands. Paths travel only as quoted words of a script or as single arguments, never
// in an #SBATCH line, which has no reliable quoting.
namespace gamesweep::jobs {

struct Submission {
  std::string name;
  std::filesystem::path program;  // These three are absolute.
  std::filesystem::path config;
  std::filesystem::path output;
  std::size_t shard_count = 1;
  std::vector<std::size_t> shards;  // Those with work left.
  std::size_t max_requeues = 0;
  std::size_t max_running = 0;  // 0 for no limit.
  std::vector<std::string> run_options;
  std::vector<std::string> sbatch_options;
};

struct BatchJob {
  std::vector<std::string> command;  // `sbatch` and its arguments.
  std::string script;                // For its standard input.
};

std::filesystem::path log_folder_of(const std::filesystem::path& output);

BatchJob array_job(const Submission& submission);
// Waits for the array with that number, unless it is empty.
BatchJob merge_job(const Submission& submission, const std::string& array_number);

// Returns the job's number. Throws if sbatch is absent or refuses; its own message goes to standard error.
std::string send_job(const BatchJob& job);

// The numbers of this output's array tasks that Slurm still has queued or running, such as `41_3`.
std::vector<std::string> active_tasks(const Submission& submission);

}  // namespace gamesweep::jobs
