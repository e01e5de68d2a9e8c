#pragma once

#include <memory>

#include "solver/core/memory_pool.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag {

// Whether the board is bipartite and the player who is stuck loses.
bool suits_matching_prover(const Rules& rules);

// Decides positions by a maximum matching, without a search, on a board of any size. One matching answers all
// starts of a colour.
std::unique_ptr<Prover> make_matching_prover(const Rules& rules, MemoryPool& memory);

}  // namespace gamesweep::zigzag
