#pragma once

#include <array>
#include <optional>

#include "solver/zigzag/strips/strip.hpp"

namespace gamesweep::zigzag::strips {

// A start between its two ends, which are known as far as its column.
struct Meeting {
  Strip strip;
  Start start;
  Side attacker = Side::a;
  std::array<End*, 2> ends{};
};

// Whether the attacker can force a win from the start, or after A's first move. Play is searched cell by cell
// on the junction, the few columns around the start, and the ends are known by their types alone.
bool attacker_wins(const Meeting& meeting, std::optional<Place> move, MemoryPool& memory, Meter& meter);

}  // namespace gamesweep::zigzag::strips
