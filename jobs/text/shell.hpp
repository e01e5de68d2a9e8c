#pragma once

#include <string>
#include <vector>

namespace gamesweep::jobs {

// Quoted where needed, so that a POSIX shell reads back exactly these words.
std::string shell_words(const std::vector<std::string>& words);

}  // namespace gamesweep::jobs
