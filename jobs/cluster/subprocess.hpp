#pragma once

#include <string>
#include <vector>

namespace gamesweep::jobs {

struct Completed {
  bool succeeded = false;
  std::string output;
};

// Runs a program from PATH, without a shell, and shares standard error with it. Throws std::system_error if
// it cannot be started.
Completed run_subprocess(std::vector<std::string> command, const std::string& input);

}  // namespace gamesweep::jobs
