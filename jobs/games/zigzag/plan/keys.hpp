#pragma once

#include <vector>

#include "jobs/game/parameters.hpp"

namespace gamesweep::jobs {

std::vector<Key> zigzag_keys();

// With the values of their preset in place of the usual defaults.
Parameters with_preset(Parameters keys);

}  // namespace gamesweep::jobs
