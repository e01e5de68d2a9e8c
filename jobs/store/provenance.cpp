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

// The lines start with the time.
void join_lines(std::string& text, const std::string& other) {
  std::set<std::string> lines;
  std::istringstream both(text + other);
  for (std::string line; std::getline(both, line);) lines.insert(line);
  text.clear();
  for (const std::string& line : lines) text += line + '\n';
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
  join_lines(provenance.history, provenance.written + " " + provenance.program_version + " " +
                                     provenance.commit + " " + provenance.host + ": " + provenance.command);
}

void inherit_past(Provenance& provenance, const Provenance& source) {
  join_lines(provenance.history, source.history);
}

}  // namespace gamesweep::jobs
