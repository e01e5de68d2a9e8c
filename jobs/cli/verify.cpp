#include <iostream>

#include "jobs/cli/resource_flags.hpp"
#include "jobs/games/registry.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode verify_certificate(const Arguments& arguments) {
  const std::size_t memory = memory_for_solvers({.memory = memory_from(arguments)});
  for (const auto& [name, value] : check_certificate(arguments.get("CERTIFICATE"), memory))
    std::cout << name << ": " << value << '\n';
  return ExitCode::done;
}

const Registration verify_command({
    .name = "verify",
    .summary = "Check a certificate, and print the position and value that it proves",
    .details =
        "`solve --certificate` and `certificates: true` write certificates. The checker does not search, "
        "and shares no code with the searches. The exit code is 1 if the certificate does not hold.",
    .options = {{.name = "CERTIFICATE", .help = "The certificate of a value", .completion = Completion::file},
                memory_option()},
    .action = verify_certificate,
});

}  // namespace
}  // namespace gamesweep::jobs
