#pragma once

#include <cstddef>
#include <memory>

#include "solver/core/memory_pool.hpp"
#include "solver/core/search_team.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag {

// Whether the board is bipartite and has at most 1,024 cells, and a stuck token is a draw.
bool suits_bipartite_prover(const Rules& rules);

// The search of docs/reference/zigzag-search.md. The rules must suit it, and outlive it. `plain_threads` is
// as for `SearchTeam`.
std::unique_ptr<Prover> make_bipartite_prover(const Rules& rules, MemoryPool& memory,
                                              std::size_t plain_threads = 0);
std::unique_ptr<Prover> make_bipartite_prover(const Rules& rules, MemoryPool& memory, SearchTeam team);

}  // namespace gamesweep::zigzag
