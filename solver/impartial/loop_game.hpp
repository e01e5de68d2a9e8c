#pragma once

#include <memory>

#include "solver/impartial/loop_board.hpp"
#include "solver/impartial/octal/sequence.hpp"
#include "solver/impartial/position.hpp"

namespace gamesweep::impartial {

// A region of n loops is a heap of n - 2 in an octal game. Circling k leaves heaps of k - 2 >= 1 and
// n - k - 1 >= 0, one object fewer in all: Officers, 0.6. Circling three leaves a dead region and a heap that
// is two smaller: 0.03.
OctalCode loop_code(Circle circle);
constexpr Heap region_heap(Heap loops) { return loops < 2 ? 0 : loops - 2; }

// `values` is the game of `loop_code`, and has reached the heap of the largest region. A move is named by the
// number of loops circled. Where there are several regions, `2:5` circles five inside the second `(`, and
// `0:5` five on the board.
PositionPtr loop_position(std::shared_ptr<const OctalSequence> values, Circle circle, LoopBoard board);

}  // namespace gamesweep::impartial
