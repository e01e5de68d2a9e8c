#pragma once

#include <vector>

#include "jobs/game/parameters.hpp"
#include "jobs/input/graph/graph_format.hpp"

// The keys of every game that reads graph files.
namespace gamesweep::jobs {

std::vector<Key> with_graph_keys(std::vector<Key> keys);
GraphOptions graph_options(const Parameters& parameters);

}  // namespace gamesweep::jobs
