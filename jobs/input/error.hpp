#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>

namespace gamesweep::jobs {

// Where something was written.
struct Place {
  std::shared_ptr<const std::filesystem::path> file;  // Null on the command line.
  std::size_t line = 0;                               // From 1; 0 stands for the whole file.
};

// Input that the user has to correct: exit code 2. The message reads `file:line: cause`.
class ConfigError : public std::runtime_error {
 public:
  explicit ConfigError(const std::string& cause) : std::runtime_error(cause) {}
  ConfigError(const Place& place, const std::string& cause);
};

}  // namespace gamesweep::jobs
