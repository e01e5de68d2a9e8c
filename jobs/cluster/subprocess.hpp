#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gamesweep::jobs {

struct Completed {
  bool succeeded = false;
  std::string output;
};

// Runs a program from PATH, without a shell, and shares standard error with it. Throws std::system_error if
// it cannot be started. It gets the environment without the variables whose names start with one of
// `withheld`.
Completed run_subprocess(std::vector<std::string> command, const std::string& input,
                         const std::vector<std::string_view>& withheld = {});

}  // namespace gamesweep::jobs
