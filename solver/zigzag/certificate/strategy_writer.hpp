#pragma once

#include "solver/zigzag/certificate/proof_log.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag::certificate {

// Logs the steps that show that the hero wins, or with `draw_suffices` does not lose, under any rules. The
// prover supplies the hero's moves. The position has a legal move.
void log_strategy(const Rules& rules, Prover& prover, Side hero, bool draw_suffices, const Position& position,
                  ProofLog& log);

}  // namespace gamesweep::zigzag::certificate
