#pragma once

#include <memory>

#include "solver/core/memory_pool.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag {

// A search that suits every board of up to `max_searched_cells` cells, and every stuck rule.
std::unique_ptr<Prover> make_general_prover(const Rules& rules, MemoryPool& memory);

}  // namespace gamesweep::zigzag
