#pragma once

#include <vector>

#include "solver/impartial/position.hpp"

namespace gamesweep::impartial {

// Nim: a move takes any number of objects from one heap. It is named by the number taken; among several
// heaps, `2:5` takes five from the second. Throws std::invalid_argument for a heap above `largest_heap`.
PositionPtr nim_position(const std::vector<Heap>& heaps);

}  // namespace gamesweep::impartial
