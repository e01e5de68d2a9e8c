#include "jobs/store/provenance.hpp"

#include <unistd.h>

#include <array>
#include <ctime>
#include <set>
#include <sstream>

#include "jobs/store/version.hpp"
#include "jobs/text/escape.hpp"
#include "solver/core/vector_level.hpp"

namespace gamesweep::jobs {
namespace {

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", ::gmtime_r(&now, &parts))};
}

}  // namespace

std::string host_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

void stamp(Provenance& provenance, const std::string& command) {
  provenance.program_version = program_version();
  provenance.commit = program_commit();
  provenance.command = terminal_text(command);
  provenance.host = host_name();
  provenance.written = utc_now();
  provenance.vector_level = name(vector_level());
}

void extend_history(Provenance& provenance) {
  join_history(provenance, provenance.written + " " + provenance.program_version + " " + provenance.commit +
                               " " + provenance.host + ": " + provenance.command);
}

void join_history(Provenance& provenance, const std::string& other_history) {
  std::set<std::string> lines;  // They start with the time.
  std::istringstream both(provenance.history + other_history);
  for (std::string line; std::getline(both, line);) lines.insert(line);
  provenance.history.clear();
  for (const std::string& line : lines) provenance.history += line + '\n';
}

}  // namespace gamesweep::jobs
