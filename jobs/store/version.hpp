#pragma once

#include <string>

namespace gamesweep::jobs {

std::string program_version();
// With `-dirty` if the sources had uncommitted changes; `unknown` if they were not in git.
std::string program_commit();

}  // namespace gamesweep::jobs
