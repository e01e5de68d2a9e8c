#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>

namespace gamesweep::jobs {

// What the whole process may use.
struct Resources {
  std::size_t threads = 1;
  std::size_t memory = 0;
};

// The least of the affinity mask, the cgroups' quotas and Slurm's allocation. `root` is for tests.
std::size_t default_threads(const std::filesystem::path& root = "/");
// 85% of the tightest of the cgroups' limits and Slurm's allocation; at most half of the machine's memory,
// unless Slurm allocated more; at most half of a limit on address space.
std::size_t default_memory(const std::filesystem::path& root = "/");

// What is left of a budget for a MemoryPool, after what the process holds now and `set_aside`.
std::size_t memory_for_solvers(const Resources& resources, std::size_t set_aside = 0);

// As many of so many threads as the process's limits allow, with a warning if that is fewer. oneTBB would
// abort.
std::size_t usable_threads(std::size_t wanted);

// Calls `work` in a oneTBB arena of that many threads, even if they outnumber the cores.
void with_threads(std::size_t threads, const std::function<void()>& work);

}  // namespace gamesweep::jobs
