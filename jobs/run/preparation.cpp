#include "jobs/run/preparation.hpp"

#include <string>

#include "jobs/run/signals.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/file_kind.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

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

Resources resources_under(const Limits& given, const Limits& config, std::size_t sharers) {
  const auto threads = given.threads ? given.threads : config.threads;
  const auto memory = given.memory ? given.memory : config.memory;
  return {usable_threads(threads ? *threads : default_threads("/", sharers)),
          memory ? *memory : default_memory("/", sharers)};
}

Plan plan_within_limits(RunSettings& settings, const Limits& given, const std::atomic<bool>* stop,
                        const Planner& planner, std::size_t host_bytes) {
  settings.resources.memory =
      (given.memory ? *given.memory : default_memory("/", settings.ranks_on_node)) + host_bytes;
  settings.time_limit = given.time_limit;
  Plan plan;
  prepare_within(settings, stop, "planning", [&](MemoryAccount& account) {
    plan = planner([&](const Limits& config) {
      settings.resources = resources_under(given, config, settings.ranks_on_node);
      settings.resources.memory += host_bytes;
      if (!given.time_limit) settings.time_limit = config.time_limit;
      account.set_budget(settings.resources.memory);
    });
  });
  return plan;
}

void ask_for_certificate(RunSettings& settings, const std::filesystem::path& file, const Plan& plan,
                         std::vector<std::string> words, const Games& games) {
  const PlannedSweep& planned = plan.sweeps.front();
  if (planned.game->check_certificate == nullptr)
    throw ConfigError("--certificate: the game " + planned.game->name + " has no certificates");
  // The game's own key refuses what it cannot certify.
  std::erase_if(words, [](const std::string& word) { return word.starts_with("certificates="); });
  words.emplace_back("certificates=true");
  plan_from_words(planned.game->name, words, games);
  if (file.empty()) throw ConfigError("--certificate needs the name of a file");
  check_replaceable(file, certificate_kind);
  if (planned.sweep->size() != 1) {
    throw ConfigError("--certificate takes one position, and these keys give " +
                      counted(planned.sweep->size(), "position"));
  }
  settings.certificate = file;
}

std::filesystem::path default_output(const Plan& plan) { return "results/" + plan.name + ".h5"; }

void check_output_name(const std::filesystem::path& output) {
  if (!output.has_filename() || is_stream(output)) {
    throw ConfigError("--output needs the name of an ordinary file, and `" + output.string() +
                      "` is not one");
  }
}

void report_work_left(const JobCounts& tally, const std::string& advice) {
  if (tally.count(Status::pending) > 0) {
    log_warning(stop_text() + " with " + counted(tally.unsolved(), "job") + " left; " + advice);
  } else if (tally.count(Status::over_budget) > 0) {
    log_warning(counted(tally.count(Status::over_budget), "job") + " over budget; " + advice);
  }
}

}  // namespace gamesweep::jobs
