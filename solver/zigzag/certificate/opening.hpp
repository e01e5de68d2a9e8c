#pragma once

#include <functional>
#include <span>

#include "solver/zigzag/certificate/proof_log.hpp"

namespace gamesweep::zigzag::certificate {

// Logs the hero's fact for a position with the rival to move. `answer` logs the fact for one of `replies`,
// and is not called for the mirror image of an earlier one.
void log_replies(const Rules& rules, const Position& position, std::span<const Cell> replies,
                 const std::function<void(Cell)>& answer, ProofLog& log);

}  // namespace gamesweep::zigzag::certificate
