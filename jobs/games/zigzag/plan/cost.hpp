#pragma once

#include "jobs/games/zigzag/plan/methods.hpp"

namespace gamesweep::jobs {

// Right to a factor of ten or a hundred, which is enough to put cheap jobs first and to cut shards.
double estimated_seconds(const ZigzagSetup& setup, bool bipartite);

// All the jobs of one height, grid and rule are a batch, whose work `sharers` divide.
JobEstimate strip_estimate(const strips::Strip& strip, std::size_t sharers);

}  // namespace gamesweep::jobs
