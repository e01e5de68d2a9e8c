#pragma once

#include <random>

#include "solver/zigzag/rules.hpp"

// Random starts to fit the networks on. None is on a board that a benchmark times against an earlier build.
namespace gamesweep::bench {

struct Start {
  zigzag::Rules rules;
  zigzag::Cell cell{};
};

// These two can be solved in about a second.
Start start_on_plane(std::mt19937_64& random);
Start start_on_graph(std::mt19937_64& random);

// Off the rim of a plane of up to 17 rows.
Start start_as_island(std::mt19937_64& random);

}  // namespace gamesweep::bench
