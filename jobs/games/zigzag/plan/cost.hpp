#pragma once

#include "jobs/games/zigzag/plan/setup.hpp"

namespace gamesweep::jobs {

// Right to a factor of ten or a hundred, which is enough to put cheap jobs first and to cut shards.
double estimated_seconds(const ZigzagSetup& setup, bool bipartite);

}  // namespace gamesweep::jobs
