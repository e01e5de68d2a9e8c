#pragma once

#include <span>

#include "solver/zigzag/rules.hpp"

// The checks at the library's entry points. Each throws std::invalid_argument with the cause. The searches
// behind them only assert.
namespace gamesweep::zigzag {

// The board is an undirected graph without loops that fills its shape, and the goals are different cells.
void require_rules(const Board& board, std::span<const Cell> goals);

// The path has a start, follows edges, visits no cell twice, and enters a goal at most with its last move.
void require_path(const Board& board, std::span<const Cell> goals, std::span<const Cell> path);

inline void require_path(const Rules& rules, const Position& position) {
  require_path(rules.board, rules.goals, position.path);
}

}  // namespace gamesweep::zigzag
