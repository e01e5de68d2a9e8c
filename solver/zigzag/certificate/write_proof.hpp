#pragma once

#include "solver/zigzag/certificate/part_writer.hpp"
#include "solver/zigzag/solver.hpp"

namespace gamesweep::zigzag::certificate {

// As `log_proof`, but into a draft: in bounded memory, on all threads, and going on from what the draft has.
// If it throws Interrupted, the draft has all the work so far.
void write_proof(Solver& solver, const Position& position, Outcome outcome, PartWriter& writer);

}  // namespace gamesweep::zigzag::certificate
