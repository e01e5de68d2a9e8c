#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/impartial/loop_board.hpp"

namespace gamesweep::impartial {

// The positions that can follow from a board, alike up to the order of the loops in each region.
struct LoopGraph {
  // The graph more than doubles with every loop.
  static constexpr Heap most_loops = 14;

  struct Node {
    std::string text;
    bool next_player_wins = false;
    std::vector<std::size_t> successors;
  };
  std::vector<Node> nodes;  // The board itself is the last.
};

// Whether the board has at most `LoopGraph::most_loops` small loops, and as many drawn ones.
bool has_small_graph(const LoopBoard& board);
// By search from the rules. Throws std::length_error unless the board has a small graph.
LoopGraph loop_graph(const LoopBoard& board, Circle circle, Budget& budget,
                     Convention convention = Convention::normal);

}  // namespace gamesweep::impartial
