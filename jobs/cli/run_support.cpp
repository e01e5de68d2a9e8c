#include "jobs/cli/run_support.hpp"

#include <iostream>

#include "jobs/input/quantities.hpp"
#include "jobs/run/sampling.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/output.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"
#include "jobs/text/shell.hpp"

namespace gamesweep::jobs {

Option config_argument() {
  return {.name = "CONFIG", .help = "A YAML or JSON config", .completion = Completion::file};
}

Option output_option() {
  return {.name = "--output",
          .value_name = "FILE",
          .help = "The results file; by default, results/<config name>.h5",
          .completion = Completion::file};
}

Option sample_option() {
  return {
      .name = "--sample",
      .value_name = "TIME",
      .help = "How long --dry-run solves small jobs to time them; by default, 3s. With 0 it gives no time"};
}

double sampling_seconds_from(const Arguments& arguments) try {
  if (!arguments.has("--sample")) return Sampling::usual_seconds;
  if (!arguments.has("--dry-run")) throw UsageError("--sample is for --dry-run");
  return parse_duration(arguments.get("--sample"));
} catch (const ConfigError& error) {
  throw UsageError(std::string("--sample: ") + error.what());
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

void print_verdicts(const Results& results) {
  for (const SweepResults& sweep : results.sweeps) {
    for (const Claim& claim : sweep.claims) {
      std::cout << terminal_text(sweep.name + ": " + claim.name + ": " + judge(claim, sweep.table()).text)
                << '\n';
    }
  }
}

}  // namespace gamesweep::jobs
