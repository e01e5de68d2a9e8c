#include <exception>
#include <iostream>

#include "jobs/cli/parser.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode complain(const std::exception& error, ExitCode code) {
  std::cerr << "gamesweep: " << error.what() << '\n';
  return code;
}

ExitCode run_program(int argc, const char* const* argv) {
  try {
    const auto invocation = parse_command_line(argc, argv);
    const ExitCode code = invocation ? invocation->command->action(invocation->arguments) : ExitCode::done;
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return code;
  } catch (const UsageError& error) {
    return complain(error, ExitCode::bad_usage);
  } catch (const std::exception& error) {
    return complain(error, ExitCode::failed);
  }
}

}  // namespace
}  // namespace gamesweep::jobs

int main(int argc, char** argv) { return static_cast<int>(gamesweep::jobs::run_program(argc, argv)); }
