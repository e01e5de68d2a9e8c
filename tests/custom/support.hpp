#pragma once

#include <random>
#include <string>

#include "jobs/games/custom/definition.hpp"

namespace gamesweep::jobs {

inline CustomDefinition define(const std::string& state, const std::string& moves, bool finite = false) {
  const std::vector<Key> keys{{"state"}, {"moves"}, {"finite"}};
  const std::vector<std::string> words{"state=" + state, "moves=" + moves,
                                       finite ? "finite=true" : "finite=false"};
  return {Parameters::from_words(words, keys), {}};
}

inline int draw(std::mt19937& random, int least, int most) {
  return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
}

}  // namespace gamesweep::jobs
