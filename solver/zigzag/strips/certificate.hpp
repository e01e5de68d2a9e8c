#pragma once

#include <optional>
#include <string>

#include "solver/zigzag/strips/strip_solver.hpp"

namespace gamesweep::zigzag::strips {

// The bytes of a proof of the table, in the format of docs/reference/strips.md. It may single out one start.
// Nothing if the budget ends.
std::optional<std::string> certify_strip(StripSolver& solver, const Strip& strip, const OutcomeTable& table,
                                         std::optional<Start> start, Budget& budget);

}  // namespace gamesweep::zigzag::strips
