#pragma once

#include "solver/zigzag/bipartite/retracer.hpp"

namespace gamesweep::zigzag::bipartite {

// Retraces a refutation of the bipartite search through its table, and leaves the defender's fact that it
// does not lose. The attacker is to move, and cannot win.
void log_refutation(const Rules& rules, const Position& position, const MakeSpace& make_space,
                    certificate::ProofLog& log);

}  // namespace gamesweep::zigzag::bipartite
