#include "jobs/run/preparation.hpp"

#include <string>

namespace gamesweep::jobs {

void prepare_within(const RunSettings& settings, const std::atomic<bool>* stop, std::string_view what,
                    const std::function<void(MemoryAccount&)>& work) try {
  MemoryAccount account(settings.resources.memory);
  account.watch(
      [&] { work(account); },
      [&] { return Budget(stop, deadline_after(settings.started, settings.time_limit)).exhausted(); });
} catch (const MemoryRefused& refusal) {
  throw ConfigError(std::string(what) + " " + refusal.what() + ": raise --memory, or split the sweep");
}

}  // namespace gamesweep::jobs
