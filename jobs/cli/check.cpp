#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "jobs/cli/view_flags.hpp"
#include "jobs/input/error.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

struct JudgedClaim {
  std::string heading;
  Verdict verdict;
};

JudgedClaim judged(const Claim& claim, const SweepResults& sweep) {
  return {sweep.name + ": " + claim.name, judge(claim, sweep.table())};
}

// A typed claim is for the tables that have its columns and, if any has, rows that it speaks of.
std::vector<JudgedClaim> judge_typed(const Claim& claim, const Results& results) {
  std::vector<JudgedClaim> verdicts;
  std::vector<std::string> misfits;
  for (const SweepResults& sweep : results.sweeps) {
    try {
      verdicts.push_back(judged(claim, sweep));
    } catch (const ConfigError& error) {
      misfits.push_back("the table " + terminal_text(sweep.name) + ": " + error.what());
    }
  }
  if (verdicts.empty() && !misfits.empty()) throw UsageError("--claim, in " + misfits[0]);
  for (const std::string& misfit : misfits) log_warning("the claim is not tried on " + misfit);
  const auto vacuous = [](const JudgedClaim& each) { return each.verdict.finding == Finding::vacuous; };
  if (!std::ranges::all_of(verdicts, vacuous)) std::erase_if(verdicts, vacuous);
  return verdicts;
}

std::vector<JudgedClaim> all_verdicts(const Arguments& arguments) {
  if (arguments.has("--where") && !arguments.has("--claim")) throw UsageError("--where needs --claim");
  const Results results = read_tables(arguments);
  if (results.excerpt) {
    throw UsageError(
        arguments.get("FILE") +
        " lists only its own shard's jobs, which cannot show that a claim holds: merge the shards first");
  }
  std::vector<JudgedClaim> verdicts;
  const std::string when = arguments.find("--where").value_or("");
  for (const std::string& then : arguments.all("--claim")) {
    const Claim claim{when.empty() ? then : fmt::format("if {} then {}", when, then), when, then};
    for (JudgedClaim& verdict : judge_typed(claim, results)) verdicts.push_back(std::move(verdict));
  }
  if (arguments.has("--claim")) return verdicts;
  for (const SweepResults& sweep : results.sweeps) {
    for (const Claim& claim : sweep.claims) verdicts.push_back(judged(claim, sweep));
  }
  return verdicts;
}

ExitCode check_claims(const Arguments& arguments) {
  std::size_t claims = 0;
  std::size_t surprises = 0;
  for (const auto& [heading, verdict] : all_verdicts(arguments)) {
    std::cout << terminal_text(heading + ": " + verdict.text) << '\n';
    ++claims;
    if (!verdict.as_expected) ++surprises;
  }
  if (claims == 0)
    std::cerr << "The file has no claims. Try one with --claim, or add `claims` to a sweep and run its "
                 "config again.\n";
  if (surprises == 0) return ExitCode::done;
  std::cerr << surprises << " of " << claims << " claims did not come out as expected.\n";
  return ExitCode::failed;
}

const Registration check_command({
    .name = "check",
    .summary = "Print the verdict on each claim of a results file",
    .details =
        "A claim holds, is refuted by a smallest counterexample, or is undecided while rows are unfinished. "
        "The exit code is 1 unless every claim comes out as its config expects; a --claim is expected to "
        "hold.",
    .options = {results_file_option(),
                {.name = "--claim",
                 .value_name = "EXPRESSION",
                 .help = "Try this in place of the file's claims, such as 'outcome != draw'",
                 .occurs = Occurs::any_number},
                table_option(),
                {.name = "--where", .value_name = "CONDITION", .help = "The rows that --claim speaks of"}},
    .action = check_claims,
});

}  // namespace
}  // namespace gamesweep::jobs
