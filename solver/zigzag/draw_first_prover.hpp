#pragma once

#include <functional>
#include <memory>

#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag {

using ProverMaker = std::function<std::unique_ptr<Prover>(const Rules&)>;

// A forced win under `stuck: draw` never sticks, and always leaves its goal reachable, so it is a forced win
// under every rule. This prover asks `make_for_draw`'s first, and `own` only about the positions that would
// be draws.
std::unique_ptr<Prover> make_draw_first_prover(const Rules& rules, const ProverMaker& make_for_draw,
                                               std::unique_ptr<Prover> own);

}  // namespace gamesweep::zigzag
