#include "jobs/cli/run_support.hpp"

#include <iostream>
#include <map>

#include "jobs/store/durable_file.hpp"
#include "jobs/store/outlook_note.hpp"
#include "jobs/store/output.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"
#include "jobs/text/shell.hpp"

namespace gamesweep::jobs {
namespace {

void print_tally(const std::string& name, const JobCounts& tally, std::size_t skipped) {
  std::cout << terminal_text(name) << ": " << counted(tally.jobs(), "job") << ": " << tally.text();
  if (skipped > 0) std::cout << "; " << skipped << " impossible and skipped";
  if (tally.seconds_left > 0)
    std::cout << "; rough cost " << duration_text(tally.seconds_left) << " on one thread";
  std::cout << '\n';
}

}  // namespace

Option config_argument() {
  return {.name = "CONFIG", .help = "A YAML or JSON config", .completion = Completion::file};
}

Option output_option() {
  return {.name = "--output",
          .value_name = "FILE",
          .help = "The results file; by default, results/<config name>.h5",
          .completion = Completion::file};
}

std::filesystem::path output_from(const Arguments& arguments, const Plan& plan) {
  std::filesystem::path output = arguments.find("--output").value_or(default_output(plan));
  check_output_name(output);
  return output;
}

std::string command_text(const Arguments& arguments) {
  return "gamesweep " + shell_words({arguments.command_line.begin() + 1, arguments.command_line.end()});
}

ExitCode exit_code_for(const JobCounts& tally) {
  if (tally.count(Status::pending) > 0) return ExitCode::work_left;
  if (tally.count(Status::failed) > 0) return ExitCode::failed;
  return tally.unsolved() > 0 ? ExitCode::work_left : ExitCode::done;
}

void print_tallies(const JobTracker& tracker, const Plan& plan, const RunSettings& settings) {
  std::map<std::string, OutlookNote> notes;
  std::vector<std::filesystem::path> outputs = settings.reuse;
  outputs.push_back(settings.output);
  for (const auto& output : outputs) {
    for (const OutlookNote& note : OutlookNote::read_all(progress_folder_of(resolve_output(output))))
      notes[note.job] = note;
  }
  // A job that has left a note speaks for itself, and is left out of the rough cost.
  std::vector<JobCounts> tallies = tracker.tally_by_sweep();
  std::string started;
  if (!notes.empty() && !settings.fresh) {
    for (JobCounts& tally : tallies) tally.seconds_left = 0;
    for (const Job& job : tracker.unsolved_jobs()) {
      const Sweep& sweep = *plan.sweeps[job.place.table].sweep;
      const auto note = notes.find(describe_job(sweep.columns(), sweep.key(job.place.row)));
      if (note == notes.end()) {
        tallies[job.place.table].seconds_left += job.seconds;
      } else {
        started += terminal_text(note->first + ": " + duration_text(note->second.seconds) + " so far, " +
                                 note->second.text) +
                   '\n';
      }
    }
  }
  const std::vector<SweepResults>& sweeps = tracker.results().sweeps;
  JobCounts total;
  for (std::size_t sweep = 0; sweep < sweeps.size(); ++sweep) {
    print_tally(sweeps[sweep].name, tallies[sweep], sweeps[sweep].skipped);
    total += tallies[sweep];
  }
  if (sweeps.size() > 1) print_tally("in all", total, 0);
  std::cout << started;
}

void print_verdicts(const Results& results) {
  for (const SweepResults& sweep : results.sweeps) {
    for (const Claim& claim : sweep.claims) {
      std::cout << terminal_text(sweep.name + ": " + claim.name + ": " + judge(claim, sweep.table()).text)
                << '\n';
    }
  }
}

}  // namespace gamesweep::jobs
