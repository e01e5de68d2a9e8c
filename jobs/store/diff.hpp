#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "jobs/game/game.hpp"
#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

struct Difference {
  enum class Kind : std::uint8_t {
    answer,    // Solved in both files, with different answers.
    progress,  // Solved in one file alone.
    presence,  // Listed in one file alone.
  };
  Kind kind;
  std::string text;  // One line, with the sweep and the position.
};

// Matches the jobs of two files, whatever their sweeps are called. Witnesses and statistics do not count.
// For the given games, a position is also compared with its rows under other options.
// Returns how many rows of the first file are solved in both.
std::size_t compare_results(const Results& first, const Results& second,
                            const std::function<void(const Difference&)>& report, const Games& games = {});

}  // namespace gamesweep::jobs
