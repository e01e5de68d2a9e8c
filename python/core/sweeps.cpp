// What the commands `solve`, `run`, `status`, `export` and `verify` do, short of printing.
#include <pybind11/stl.h>

#include <system_error>

#include "jobs/budget/memory_account.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/games/verification.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/run/overview.hpp"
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

// What `run`, `dry_run` and `status` are told. With a text, `config` is only its name.
struct RunRequest {
  Text config;
  std::optional<Text> text;
  std::optional<Text> output;
  Texts limit_words;
  Texts reuse;
  bool fresh = false;
};

Plan plan_request(Call& call, const RunRequest& request, jobs::RunSettings& settings) {
  settings.fresh = request.fresh;
  for (const std::string& file : request.reuse) settings.reuse.emplace_back(file);
  Plan plan = plan_beside_interpreter(
      call, settings, limits_of(request.limit_words), [&](const jobs::LimitsListener& listener) {
        return request.text ? plan_from_text(request.config, *request.text, {}, jobs::all_games(), listener)
                            : load_plan(std::string(request.config), jobs::all_games(), listener);
      });
  settings.output =
      request.output ? std::filesystem::path(std::string(*request.output)) : default_output(plan);
  jobs::check_output_name(settings.output);
  return plan;
}

jobs::RunOverview status_of_config(Call& call, const RunRequest& request) {
  const Call::Scope scope(call);
  jobs::RunSettings settings;
  const Plan plan = plan_request(call, request, settings);
  return status_overview(plan, settings.output);
}

jobs::RunOverview dry_run_config(Call& call, const RunRequest& request, const Text& sample_word) {
  const Call::Scope scope(call);
  const double seconds = sample_word.empty()
                             ? jobs::Sampling::usual_seconds
                             : jobs::parse_duration(sample_word.substr(sample_word.find('=') + 1));
  jobs::RunSettings settings;
  const Plan plan = plan_request(call, request, settings);
  const Call::JobsScope jobs_scope(call);
  return dry_run_overview(plan, settings, seconds, &call.stop);
}

py::object range_tuple(const jobs::TimeRange& time) {
  return py::make_tuple(time.likely, time.low, time.high, time.is_known());
}

// As `_Overview` in _core.pyi.
py::tuple overview_tuple(const jobs::RunOverview& overview) {
  py::list sweeps;
  for (const auto& [name, counts, skipped, time] : overview.sweeps) {
    using enum jobs::Status;
    sweeps.append(
        py::make_tuple(Text(name),
                       py::make_tuple(counts.jobs(), counts.count(solved), counts.count(over_budget),
                                      counts.count(failed), counts.count(pending), skipped),
                       time ? range_tuple(*time) : py::none()));
  }
  py::list started;
  for (const jobs::OutlookNote& note : overview.started)
    started.append(py::make_tuple(Text(note.job), note.seconds, Text(note.text)));
  py::list files;
  for (const auto& [file, state] : overview.files) files.append(py::make_tuple(Text(file.string()), state));
  py::object outlook = py::none();
  if (const auto& run = overview.outlook)
    outlook = py::make_tuple(run->threads, range_tuple(run->time), run->over_budget, run->within_time_limit);
  return py::make_tuple(sweeps, started, files, outlook, Text(overview.text));
}

Results run_config(Call& call, const RunRequest& request) {
  const Call::Scope scope(call);
  jobs::RunSettings settings{.command = "gamesweep.run in Python"};
  const Plan plan = plan_request(call, request, settings);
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
  py::class_<RunRequest>(module, "RunRequest")
      .def(py::init<Text, std::optional<Text>, std::optional<Text>, Texts, Texts, bool>());
  py::class_<jobs::RunOverview>(module, "Overview").def("parts", overview_tuple);
  module.def("status", status_of_config, WithoutGil());
  module.def("dry_run", dry_run_config, WithoutGil());
  module.def("solve", solve_sweep, WithoutGil());
  module.def("run", run_config, WithoutGil());
  module.def("load", load_file, WithoutGil());
  module.def("verify", verify_file, WithoutGil());
}

}  // namespace gamesweep::python
