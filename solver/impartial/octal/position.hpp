#pragma once

#include <memory>
#include <vector>

#include "solver/impartial/octal/sequence.hpp"
#include "solver/impartial/position.hpp"

namespace gamesweep::impartial {

// Heaps of an octal game, which has reached them all. A move is named by what it leaves of a heap: `0`, `5`,
// `2+3` or `1+2+3`. Among several heaps, `7>2+3` is the move in a heap of 7.
PositionPtr octal_position(std::shared_ptr<const OctalSequence> game, std::vector<Heap> heaps);

}  // namespace gamesweep::impartial
