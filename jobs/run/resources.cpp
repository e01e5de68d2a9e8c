#include "jobs/run/resources.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <optional>
#include <sstream>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "jobs/budget/memory_account.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

constexpr double mebibyte = 1 << 20;
// A hard limit kills the process, and also counts its file cache and the script around it.
constexpr double share_of_hard_limit = 0.85;

// Empty for `max`, `-1` and anything else that sets no limit.
std::optional<double> next_limit(std::istream&& text) {
  double limit = 0;
  return text >> limit && limit > 0 ? std::optional(limit) : std::nullopt;
}

std::optional<double> slurm_limit(const char* variable) {
  const char* text = std::getenv(variable);
  return text == nullptr ? std::nullopt : next_limit(std::istringstream(text));
}

// The folders of this process's control group and of all above it, since each may set a limit.
std::vector<std::filesystem::path> cgroup_folders(const std::filesystem::path& root,
                                                  const std::string& controller) {
  std::vector<std::filesystem::path> folders;
  std::ifstream memberships(root / "proc/self/cgroup");
  // Lines are `number:controllers:path`. Version 2 has one line, without controllers.
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
      continue;
    folders.push_back(root / "sys/fs/cgroup" / (controllers.empty() ? "" : controller));
    for (const auto& part : std::filesystem::path(path).relative_path())
      folders.push_back(folders.back() / part);
  }
  return folders;
}

std::optional<double> cpu_quota(const std::filesystem::path& folder) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    quota = next_limit(std::ifstream(folder / "cpu.cfs_quota_us")).value_or(0);
    period = next_limit(std::ifstream(folder / "cpu.cfs_period_us")).value_or(0);
  }
  return quota > 0 && period > 0 ? std::optional(std::ceil(quota / period)) : std::nullopt;
}

std::optional<double> slurm_cpus(double sharers) {
  if (const auto per_task = slurm_limit("SLURM_CPUS_PER_TASK")) return per_task;
  const auto on_node = slurm_limit("SLURM_CPUS_ON_NODE");
  return on_node ? std::optional(*on_node / sharers) : std::nullopt;
}

double page_bytes() { return static_cast<double>(::sysconf(_SC_PAGESIZE)); }

// Searches recurse as deeply on a worker as on the main thread. No more than that: oneTBB takes this for the
// main thread's size too, and if it is twice the truth, finds that stack too full ever to help another
// thread.
std::size_t worker_stack_bytes() {
  rlimit main_stack{};
  ::getrlimit(RLIMIT_STACK, &main_stack);
  return std::clamp<std::size_t>(main_stack.rlim_cur, std::size_t{4} << 20, std::size_t{16} << 20);
}

// From `ulimit -v` and `ulimit -d`, which count what is mapped, whether it is used or not.
std::optional<double> address_space_limit() {
  rlimit all{};
  rlimit data{};
  ::getrlimit(RLIMIT_AS, &all);
  ::getrlimit(RLIMIT_DATA, &data);
  const rlim_t least = std::min(all.rlim_cur, data.rlim_cur);
  return least == RLIM_INFINITY ? std::nullopt : std::optional(static_cast<double>(least));
}

// How many of so many threads the system lets run together.
std::size_t startable_threads(std::size_t wanted) {
  std::mutex gate;
  std::vector<std::jthread> started;
  started.reserve(wanted);
  const std::scoped_lock closed(gate);
  try {
    while (started.size() < wanted) started.emplace_back([&] { const std::scoped_lock passing(gate); });
  } catch (const std::system_error&) {
    return started.size();
  }
  return wanted;
}

}  // namespace

std::size_t default_threads(const std::filesystem::path& root, std::size_t sharers) {
  const auto parts = static_cast<double>(sharers);
  double threads = tbb::info::default_concurrency();  // Obeys the affinity mask.
  if (sharers > 1) threads = std::min(threads, static_cast<double>(::sysconf(_SC_NPROCESSORS_ONLN)) / parts);
  for (const auto& folder : cgroup_folders(root, "cpu")) {
    if (const auto quota = cpu_quota(folder)) threads = std::min(threads, *quota / parts);
  }
  return static_cast<std::size_t>(std::max(1.0, std::min(threads, slurm_cpus(parts).value_or(threads))));
}

std::size_t default_memory(const std::filesystem::path& root, std::size_t sharers) {
  const auto parts = static_cast<double>(sharers);
  const auto per_node = slurm_limit("SLURM_MEM_PER_NODE");
  const auto per_cpu = slurm_limit("SLURM_MEM_PER_CPU");
  const double machine = static_cast<double>(::sysconf(_SC_PHYS_PAGES)) * page_bytes();
  const char* asked = std::getenv("SLURM_MEM_PER_NODE");
  const bool whole_node = asked != nullptr && std::string_view(asked) == "0";
  double bytes = machine * (per_node || per_cpu || whole_node ? share_of_hard_limit : 0.5) / parts;
  if (const auto limit = address_space_limit()) bytes = std::min(bytes, *limit / 2);
  const auto obey = [&](std::optional<double> limit, double unit) {
    if (limit) bytes = std::min(bytes, *limit * unit * share_of_hard_limit);
  };
  for (const auto& folder : cgroup_folders(root, "memory")) {
    for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      obey(next_limit(std::ifstream(folder / file)), 1 / parts);
    }
  }
  obey(per_node, mebibyte / parts);
  obey(per_cpu, mebibyte * slurm_cpus(parts).value_or(1));
  return static_cast<std::size_t>(bytes);
}

std::size_t memory_for_solvers(const Resources& resources, std::size_t set_aside) {
  // A run that has read earlier results holds about so much. A new one counts the same, or a job that just
  // fits would fail after its first stop.
  const std::size_t held = std::max(resident_bytes(), std::size_t{16} << 20);
  // Libraries that are not yet paged in, buffers, and each thread's stack and heap.
  const std::size_t own_needs = held + set_aside + (std::size_t{8} << 20) + (resources.threads << 20);
  const std::size_t least = resources.memory / 8;
  if (own_needs + least <= resources.memory) return resources.memory - own_needs;
  return least;
}

std::size_t usable_threads(std::size_t wanted) {
  std::size_t threads = wanted;
  if (const auto limit = address_space_limit()) {
    // The allocator maps a heap for each thread. Together they get what the default memory budget leaves.
    const double each = static_cast<double>(worker_stack_bytes()) + 64 * mebibyte;
    threads = std::min(threads, 1 + static_cast<std::size_t>(*limit * 0.35 / each));
  }
  constexpr std::size_t chores = 3;  // The journal, the results file and the progress line.
  if (threads > 2) threads = std::max(startable_threads(threads - 1 + chores), chores) - chores + 1;
  if (threads < wanted) {
    log_warning("using " + counted(threads, "thread") + ", not " + std::to_string(wanted) +
                ": the limits on this process allow no more (see `ulimit -a`)");
  }
  return threads;
}

void with_threads(std::size_t threads, const std::function<void()>& work) {
  const tbb::global_control stack(tbb::global_control::thread_stack_size, worker_stack_bytes());
  const tbb::global_control parallelism(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(static_cast<int>(threads)).execute(work);
}

}  // namespace gamesweep::jobs
