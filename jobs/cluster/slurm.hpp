#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/cluster/sbatch_options.hpp"

// Slurm's scripts and commands. Paths travel only as quoted words of a script or as single arguments, never
// in an #SBATCH line, which has no reliable quoting.
namespace gamesweep::jobs {

struct Submission {
  std::string name;
  std::filesystem::path program;  // These three are absolute.
  std::filesystem::path config;
  std::filesystem::path output;
  std::size_t shard_count = 1;
  std::size_t nodes = 0;            // Unless it is 0, there are no shards, but one job over MPI.
  std::string mpi_plugin;           // For `srun --mpi`.
  std::vector<std::size_t> shards;  // Those with work left.
  // Of another number of shards, if they have answers or progress that the output lacks.
  std::vector<std::filesystem::path> earlier_files;
  std::size_t max_requeues = 0;
  std::size_t max_running = 0;  // 0 for no limit.
  std::vector<std::string> run_options;
  SbatchOptions sbatch_options;
  std::size_t merge_memory = 0;   // Bytes to ask for; 0 leaves it to the site.
  std::size_t array_size = 1001;  // Slurm's `MaxArraySize`.
};

struct BatchJob {
  std::vector<std::string> command;        // `sbatch` and its arguments.
  std::string script;                      // For its standard input.
  std::vector<std::string_view> withheld;  // The starts of the names of variables that sbatch must not see.
  std::string name;                        // These two say where to look for it in the queue.
  std::string clusters;
};

std::filesystem::path log_folder_of(const std::filesystem::path& output);

// Shards that go into one array, whose task `i` is shard `offset + i`.
struct ShardArray {
  std::size_t offset = 0;
  std::vector<std::size_t> shards;
};

std::vector<ShardArray> shard_arrays(const Submission& submission);
// `earlier` has the numbers of the arrays that were sent before.
BatchJob array_job(const Submission& submission, const ShardArray& array,
                   const std::vector<std::string>& earlier);
BatchJob merge_job(const Submission& submission, const std::vector<std::string>& arrays);
BatchJob mpi_job(const Submission& submission);

// The job's own name, which a user's option may replace.
std::string job_name(const Submission& submission);

}  // namespace gamesweep::jobs
