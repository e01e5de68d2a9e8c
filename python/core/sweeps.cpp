// What the commands `solve`, `run`, `export` and `verify` do, short of printing.
#include <pybind11/stl.h>

#include <system_error>

#include "jobs/budget/memory_account.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/games/verification.hpp"
#include "jobs/run/preparation.hpp"
#include "jobs/store/results_file.hpp"
#include "python/core/call.hpp"

namespace gamesweep::python {
namespace {

using jobs::Plan;
using jobs::Results;

// `memory` is what a call may use beyond what the interpreter holds already.
Plan plan_beside_interpreter(Call& call, jobs::RunSettings& settings, const jobs::Limits& limits,
                             const jobs::Planner& planner) {
  return plan_within_limits(settings, limits, &call.stop, planner, jobs::resident_bytes());
}

Results results_unless_failed(const Call& call, jobs::JobTracker tracker, const std::string& advice) {
  const jobs::JobCounts tally = tracker.tally();
  if (tally.count(jobs::Status::failed) > 0) throw std::runtime_error(call.errors());
  report_work_left(tally, advice);
  return std::move(tracker.results());
}

Results solve_sweep(Call& call, const Text& game, const Texts& keys, const Texts& limit_words,
                    const std::optional<Text>& certificate) {
  const Call::Scope scope(call);
  const jobs::Limits limits = limits_of(limit_words);
  const std::vector<std::string> words = as_strings(keys);
  jobs::RunSettings settings;
  Plan plan = plan_beside_interpreter(call, settings, limits, [&](const jobs::LimitsListener& listener) {
    listener({});
    return plan_from_words(game, words, jobs::all_games());
  });
  plan.limits = limits;
  if (certificate) ask_for_certificate(settings, std::string(*certificate), plan, words, jobs::all_games());
  const Call::JobsScope jobs_scope(call);
  return results_unless_failed(call, solve_plan(plan, settings, call.stop),
                               "`run` can go on where it stopped, but `solve` starts anew");
}

// With a text, `config` is only its name.
Results run_config(Call& call, const Text& config, const std::optional<Text>& text,
                   const std::optional<Text>& output, const Texts& limit_words, const Texts& reuse,
                   bool fresh) {
  const Call::Scope scope(call);
  jobs::RunSettings settings{.fresh = fresh, .command = "gamesweep.run in Python"};
  for (const std::string& file : reuse) settings.reuse.emplace_back(file);
  const Plan plan = plan_beside_interpreter(
      call, settings, limits_of(limit_words), [&](const jobs::LimitsListener& listener) {
        return text ? plan_from_text(config, *text, {}, jobs::all_games(), listener)
                    : load_plan(std::string(config), jobs::all_games(), listener);
      });
  settings.output = output ? std::filesystem::path(std::string(*output)) : default_output(plan);
  jobs::check_output_name(settings.output);
  const Call::JobsScope jobs_scope(call);
  return results_unless_failed(call, run_plan(plan, settings, call.stop),
                               "make the same call again to go on");
}

Results load_file(Call& call, const Text& file) {
  const Call::Scope scope(call);
  return jobs::read_results(std::string(file));
}

std::vector<std::pair<Text, Text>> verify_file(Call& call, const Text& file, const Texts& limit_words) try {
  const Call::Scope scope(call);
  const jobs::Resources resources = resources_of(limit_words);
  const Budget budget(&call.stop);
  const jobs::Facts facts =
      jobs::verify_file(std::string(file), {resources.memory, resources.threads, &budget});
  return {facts.begin(), facts.end()};
} catch (const std::system_error&) {
  throw;
} catch (const std::runtime_error& rejection) {
  throw std::invalid_argument(rejection.what());
}

}  // namespace

void bind_sweeps(py::module_& module) {
  module.def("solve", solve_sweep, WithoutGil());
  module.def("run", run_config, WithoutGil());
  module.def("load", load_file, WithoutGil());
  module.def("verify", verify_file, WithoutGil());
}

}  // namespace gamesweep::python
