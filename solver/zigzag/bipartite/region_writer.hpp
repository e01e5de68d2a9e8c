#pragma once

#include "solver/zigzag/bipartite/retracer.hpp"

namespace gamesweep::zigzag::bipartite {

// Retraces a win of the bipartite search through its table, as `Prover::log_win`. Each task becomes one fact,
// whose zone lies in the task's region and whose finishes are among the task's; so tasks with equal keys
// share their fact. The cells that the search prunes need no step, since the attacker is free to give them
// up.
void log_region_win(const Rules& rules, Side attacker, const Position& position, const MakeSpace& make_space,
                    certificate::ProofLog& log);

}  // namespace gamesweep::zigzag::bipartite
