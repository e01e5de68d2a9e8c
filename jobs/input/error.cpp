#include "jobs/input/error.hpp"

namespace gamesweep::jobs {
namespace {

std::string prefix_of(const Place& place) {
  if (!place.file) return "";
  return place.file->string() + (place.line == 0 ? "" : ":" + std::to_string(place.line)) + ": ";
}

}  // namespace

ConfigError::ConfigError(const Place& place, const std::string& cause)
    : std::runtime_error(prefix_of(place) + cause) {}

}  // namespace gamesweep::jobs
