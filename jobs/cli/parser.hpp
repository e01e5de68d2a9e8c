#pragma once

#include <optional>

#include "jobs/cli/command.hpp"

namespace gamesweep::jobs {

struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;
};

// Returns nothing if it has answered `--help` or `--version` itself. Throws UsageError.
std::optional<Invocation> parse_command_line(int argc, const char* const* argv);

}  // namespace gamesweep::jobs
