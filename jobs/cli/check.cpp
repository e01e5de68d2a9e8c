#include <iostream>

#include "jobs/cli/command.hpp"
#include "jobs/store/results_file.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode check_claims(const Arguments& arguments) {
  const Results results = read_results(arguments.get("FILE"));
  std::size_t claims = 0;
  std::size_t surprises = 0;
  for (const SweepResults& sweep : results.sweeps) {
    for (const Claim& claim : sweep.claims) {
      const Verdict verdict = judge(claim, sweep.table());
      std::cout << sweep.name << ": " << claim.name << ": " << verdict.text << '\n';
      ++claims;
      if (!verdict.as_expected) ++surprises;
    }
  }
  if (claims == 0)
    std::cerr << "The file has no claims. Add `claims` to a sweep, and run its config again.\n";
  if (surprises == 0) return ExitCode::done;
  std::cerr << surprises << " of " << claims << " claims did not come out as expected.\n";
  return ExitCode::failed;
}

const Registration check_command({
    .name = "check",
    .summary = "Print the verdict on each claim of a results file",
    .details =
        "A claim holds, is refuted by a smallest counterexample, or is undecided while rows are unfinished. "
        "The exit code is 1 unless every claim comes out as its config expects.",
    .options = {{.name = "FILE", .help = "A results file", .completion = Completion::file}},
    .action = check_claims,
});

}  // namespace
}  // namespace gamesweep::jobs
