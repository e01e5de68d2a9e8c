#pragma once

#include <atomic>
#include <functional>
#include <string_view>

#include "jobs/budget/memory_account.hpp"
#include "jobs/run/run.hpp"

// What the command line and the Python package both do around a run.
namespace gamesweep::jobs {

// Calls `work`, which comes before the first job and changes no file, within the settings' memory and time.
// Throws Interrupted at the time limit or when `stop` is set, and ConfigError, which starts with `what`, if
// memory is short. `work` may change the limits, and then tells the account of a new budget.
void prepare_within(const RunSettings& settings, const std::atomic<bool>* stop, std::string_view what,
                    const std::function<void(MemoryAccount&)>& work);

// `given` overrides the config's limits, which override a share of the machine's.
Resources resources_under(const Limits& given, const Limits& config = {}, std::size_t sharers = 1);

// Makes a plan. Before it plans a sweep, it tells the listener of the config's limits, even if there are
// none.
using Planner = std::function<Plan(const LimitsListener&)>;
// Sets the limits of the settings in the same way, and plans within them. `host_bytes` is memory of the
// process that is not ours, and comes on top of the budget.
Plan plan_within_limits(RunSettings& settings, const Limits& given, const std::atomic<bool>* stop,
                        const Planner& planner, std::size_t host_bytes = 0);

// Has the one job of a plan from `words` write its certificate there. Throws ConfigError if it cannot.
void ask_for_certificate(RunSettings& settings, const std::filesystem::path& file, const Plan& plan,
                         std::vector<std::string> words, const Games& games);

// `results/<config name>.h5`.
std::filesystem::path default_output(const Plan& plan);
// Throws ConfigError.
void check_output_name(const std::filesystem::path& output);

// Warns of unsolved jobs, and says why the run stopped.
void report_work_left(const JobCounts& tally, const std::string& advice);

}  // namespace gamesweep::jobs
