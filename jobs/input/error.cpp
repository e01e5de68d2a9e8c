#include "jobs/input/error.hpp"

#include <mutex>
#include <set>

#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

std::string prefix_of(const Place& place) {
  if (!place.file) return "";
  return place.file->string() + (place.line == 0 ? "" : ":" + std::to_string(place.line)) + ": ";
}

}  // namespace

ConfigError::ConfigError(const Place& place, const std::string& cause)
    : std::runtime_error(prefix_of(place) + cause) {}

void warn_at(const Place& place, const std::string& doubt) {
  static std::mutex mutex;
  static std::set<std::string> printed;
  const std::scoped_lock lock(mutex);
  if (const auto [message, is_new] = printed.insert(prefix_of(place) + doubt); is_new) log_warning(*message);
}

}  // namespace gamesweep::jobs
