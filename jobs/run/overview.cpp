#include "jobs/run/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "jobs/store/output.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

std::vector<OutlookNote> notes_of_unsolved(const JobTracker& tracker, const Plan& plan,
                                           const RunSettings& settings) {
  std::map<std::string, OutlookNote> notes;
  std::vector<std::filesystem::path> outputs = settings.reuse;
  outputs.push_back(settings.output);
  for (const auto& output : outputs) {
    for (const OutlookNote& note : OutlookNote::read_all(progress_folder_of(resolve_output(output))))
      notes[note.job] = note;
  }
  if (notes.empty() || settings.fresh) return {};
  std::vector<OutlookNote> unsolved;
  for (const Job& job : tracker.unsolved_jobs()) {
    const Sweep& sweep = *plan.sweeps[job.place.table].sweep;
    const auto note = notes.find(describe_job(sweep.columns(), sweep.key(job.place.row)));
    if (note != notes.end()) unsolved.push_back(note->second);
  }
  return unsolved;
}

RunOverview counts_of(const JobTracker& tracker, const Plan& plan, const RunSettings& settings) {
  RunOverview overview{.started = notes_of_unsolved(tracker, plan, settings)};
  const std::vector<JobCounts> tallies = tracker.tally_by_sweep();
  for (const SweepResults& sweep : tracker.results().sweeps)
    overview.sweeps.push_back({sweep.name, tallies[overview.sweeps.size()], sweep.skipped});
  return overview;
}

std::string line_of(const SweepOverview& sweep) {
  std::string line = fmt::format("{}: {}: {}", terminal_text(sweep.name), counted(sweep.counts.jobs(), "job"),
                                 sweep.counts.text());
  if (sweep.skipped > 0) line += fmt::format("; {} impossible and skipped", sweep.skipped);
  return line;
}

std::string counts_text(const RunOverview& overview) {
  std::string text;
  SweepOverview total{"in all"};
  for (const SweepOverview& sweep : overview.sweeps) {
    text += line_of(sweep);
    if (sweep.time && sweep.counts.unsolved() > 0 && overview.sweeps.size() > 1)
      text += "; time " + time_text(*sweep.time);
    text += '\n';
    total.counts += sweep.counts;
  }
  if (overview.sweeps.size() > 1) text += line_of(total) + '\n';
  for (const OutlookNote& note : overview.started) {
    text += terminal_text(fmt::format("{}: {} so far, {}", note.job, duration_text(note.seconds), note.text));
    text += '\n';
  }
  return text;
}

std::string state_of(const std::filesystem::path& file) {
  const std::filesystem::path output = resolve_output(file);
  if (OutputLock::is_held(output)) return "a run is under way";
  if (std::filesystem::exists(journal_of(output)))
    return "its last run was cut short; the next run or merge publishes its journal";
  return std::filesystem::exists(output) ? "no run is under way" : "not written yet";
}

void add_times(RunOverview& overview, const Forecast& forecast, const std::vector<Job>& jobs,
               const RunSettings& settings) {
  const std::size_t threads = settings.resources.threads * settings.ranks;
  std::vector<std::vector<Job>> by_sweep(overview.sweeps.size());
  for (const Job& job : jobs) by_sweep[job.place.table].push_back(job);
  for (std::size_t sweep = 0; sweep < by_sweep.size(); ++sweep)
    overview.sweeps[sweep].time = forecast.time(by_sweep[sweep], threads);
  RunOutlook outlook{threads, forecast.time(jobs, threads), forecast.over_budget(jobs, threads)};
  if (settings.time_limit && outlook.time.likely > *settings.time_limit)
    outlook.within_time_limit = forecast.solved_within(jobs, threads, *settings.time_limit);
  overview.outlook = outlook;
}

std::string outlook_lines(const RunOutlook& outlook, const RunSettings& settings) {
  std::string text =
      fmt::format("time on {}: {}\n", counted(outlook.threads, "thread"), time_text(outlook.time));
  if (!outlook.time.is_known())
    text += "the dearest jobs lie far beyond those that were timed; a longer --sample gets nearer\n";
  if (outlook.over_budget > 0)
    text += fmt::format("about {} will use up time_per_job, and stay unsolved\n",
                        counted(outlook.over_budget, "job"));
  if (outlook.within_time_limit) {
    text +=
        fmt::format("about {} will be solved within the time limit of {}\n",
                    counted(*outlook.within_time_limit, "job"), duration_text(settings.time_limit.value()));
  }
  return text;
}

}  // namespace

RunOverview status_overview(const Plan& plan, const std::filesystem::path& output) {
  check_unedited(output);
  const RunSettings settings{
      .resources = {.memory = default_memory()}, .output = output, .reuse = existing_shard_files(output)};
  RunOverview overview = counts_of(survey(plan, settings), plan, settings);
  overview.files.emplace_back(output, state_of(output));
  for (const auto& file : settings.reuse) overview.files.emplace_back(file, state_of(file));
  overview.text = counts_text(overview);
  for (const auto& [file, state] : overview.files) overview.text += file.string() + ": " + state + '\n';
  return overview;
}

RunOverview dry_run_overview(const Plan& plan, const RunSettings& settings, double sampling_seconds,
                             const std::atomic<bool>* stop) {
  const JobTracker tracker = survey(plan, settings);
  RunOverview overview = counts_of(tracker, plan, settings);
  const JobCounts tally = tracker.tally();
  if (sampling_seconds > 0) {
    const std::vector<Job> jobs = tracker.unsolved_jobs();
    add_times(overview, {plan, tracker.results(), jobs, {sampling_seconds, settings.resources.memory, stop}},
              jobs, settings);
  }
  overview.text =
      counts_text(overview) + fmt::format("{} done, {} to run into {}\n", tally.count(Status::solved),
                                          tally.unsolved(), settings.output.string());
  if (overview.outlook && tally.unsolved() > 0) overview.text += outlook_lines(*overview.outlook, settings);
  return overview;
}

}  // namespace gamesweep::jobs
