#include <iostream>

#include "jobs/cli/resource_flags.hpp"
#include "jobs/games/verification.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode verify_certificates(const Arguments& arguments) {
  const Resources resources = resources_from(arguments);
  const CheckLimits limits{memory_for_solvers(resources), usable_threads(resources.threads)};
  for (const auto& [name, value] : verify_file(arguments.get("FILE"), limits, arguments.find("--table")))
    std::cout << name << ": " << value << '\n';
  return ExitCode::done;
}

const Registration verify_command({
    .name = "verify",
    .summary = "Check a certificate, or every row of a results file against its own",
    .details =
        "`solve --certificate` and `certificates: true` write certificates. The checker does not search, "
        "and shares no code with the searches. For a certificate it prints the position and value that are "
        "proved. The exit code is 1 if a certificate does not hold, or a row is not solved, has no "
        "certificate, or has one that proves something else.",
    .options = {{.name = "FILE", .help = "A certificate, or a results file", .completion = Completion::file},
                {.name = "--table", .value_name = "NAME", .help = "Of a results file, check only this table"},
                threads_option(),
                memory_option()},
    .action = verify_certificates,
});

}  // namespace
}  // namespace gamesweep::jobs
