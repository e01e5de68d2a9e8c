#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/core/outcome.hpp"
#include "solver/zigzag/rules.hpp"

// The rules of play, on plain cells. The searches have their own, faster forms. An illegal path or goal
// throws std::invalid_argument.
namespace gamesweep::zigzag {

// In ascending order; none once the token is on a goal. There may be any number of goals.
std::vector<Cell> legal_moves(const Board& board, std::span<const Cell> goals, Stuck stuck,
                              std::span<const Cell> path);

inline std::vector<Cell> legal_moves(const Rules& rules, const Position& position) {
  return legal_moves(rules.board, rules.goals, rules.stuck, position.path);
}

// For the player to move, if the game is over.
std::optional<Outcome> final_outcome(const Rules& rules, const Position& position);

inline Position after(Position position, Cell move) {
  position.path.push_back(move);
  return position;
}

}  // namespace gamesweep::zigzag
