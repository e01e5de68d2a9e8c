#pragma once

#include <string>
#include <vector>

#include "solver/verify/format.hpp"
#include "solver/zigzag/certificate/proof_log.hpp"
#include "solver/zigzag/solver.hpp"

// Writes certificates that solver/verify can check. This header and write_proof.hpp drive a `Solver`, whose
// provers write with the rest of the folder:
//
//   const Lattice lattice{{8, 8}};
//   const Outcome outcome = solver.solve(position, budget).outcome;
//   ProofLog log(solver.rules().board.size(), {}, memory, budget);
//   log_proof(solver, position, outcome, log);
//   log.encode(claim_on(lattice, solver.rules(), position, outcome), [&](auto bytes) { file << bytes; });
namespace gamesweep::zigzag::certificate {

// `outcome` is the position's value, and its token is not on a goal. Throws Interrupted or OutOfBudget.
void log_proof(Solver& solver, const Position& position, Outcome outcome, ProofLog& log);

verify::Claim claim_on(const Lattice& lattice, const Rules& rules, const Position& position, Outcome outcome);
// For a graph whose cells have these names.
verify::Claim claim_on(std::vector<std::string> names, const Rules& rules, const Position& position,
                       Outcome outcome);

}  // namespace gamesweep::zigzag::certificate
