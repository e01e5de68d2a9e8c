#pragma once

#include <atomic>
#include <functional>
#include <string_view>

#include "jobs/budget/memory_account.hpp"
#include "jobs/run/run.hpp"

namespace gamesweep::jobs {

// Calls `work`, which comes before the first job and changes no file, within the settings' memory and time.
// Throws WorkStopped at the time limit or when `stop` is set, and ConfigError, which starts with `what`, if
// memory is short. `work` may change the limits, and then tells the account of a new budget.
void prepare_within(const RunSettings& settings, const std::atomic<bool>* stop, std::string_view what,
                    const std::function<void(MemoryAccount&)>& work);

}  // namespace gamesweep::jobs
