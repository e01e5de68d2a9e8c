#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <functional>

namespace gamesweep::jobs {

// What the whole process may use.
struct Resources {
  std::size_t threads = 1;
  std::size_t memory = 0;
};

// The least of the affinity mask, the cgroups' quotas and Slurm's allocation. `root` is for tests. In both,
// what is the whole node's is divided among so many `sharers`.
std::size_t default_threads(const std::filesystem::path& root = "/", std::size_t sharers = 1);
// 85% of the tightest of the cgroups' limits and Slurm's allocation; at most half of the machine's memory,
// unless Slurm allocated more; at most half of a limit on address space.
std::size_t default_memory(const std::filesystem::path& root = "/", std::size_t sharers = 1);

// What a rank may hold of each of the three kinds of message that can be large: letters that have come, those
// that it is reading, and a table for new helpers.
inline std::size_t message_bytes(const Resources& resources) {
  return std::max(resources.memory / 64, std::min(resources.memory / 16, std::size_t{32} << 20U));
}

// What is left of a budget for a MemoryPool, after what the process holds now and `set_aside`.
std::size_t memory_for_solvers(const Resources& resources, std::size_t set_aside = 0);

// As many of so many threads as the process's limits allow, with a warning if that is fewer. oneTBB would
// abort.
std::size_t usable_threads(std::size_t wanted);

// Calls `work` in a oneTBB arena of that many threads, even if they outnumber the cores.
void with_threads(std::size_t threads, const std::function<void()>& work);

}  // namespace gamesweep::jobs
