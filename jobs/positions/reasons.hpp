#pragma once

#include <vector>

#include "jobs/game/match.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/positions/position.hpp"

namespace gamesweep::jobs {

// What `explain` says of an impartial position: its parts' values, its own, and what follows from that.
std::vector<Reason> impartial_reasons(const positions::Position& position);
// The same of a partisan position in normal play. Throws what `Position::value` does.
std::vector<Reason> partisan_reasons(const positions::Position& position, MemoryPool& memory, Budget& budget);

}  // namespace gamesweep::jobs
