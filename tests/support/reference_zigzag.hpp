#pragma once

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "solver/core/outcome.hpp"
#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag {

// Minimax written straight from the rules. Its only shortcuts are to stop at a winning move and to remember
// whole positions, so it suits about 30 cells of a square grid, or 20 of a king's.
class ReferenceSolver {
 public:
  explicit ReferenceSolver(Rules rules) : rules_(std::move(rules)), known_(rules_.board.size()) {}

  // For the player to move. The token may stand on a goal, where the game is over.
  Outcome outcome(const Position& position) {
    mark(position);
    return value(position.token(), position.to_move());
  }
  Outcome outcome(Cell start) { return outcome(Position{{start}}); }

  bool can_win(Side attacker, const Position& position) {
    return outcome(position) == (attacker == position.to_move() ? Outcome::first : Outcome::second);
  }

  // For the player who makes the move.
  Outcome outcome_of_move(Position position, Cell move) {
    position.path.push_back(move);
    return before_move(outcome(position));
  }

  std::vector<Cell> legal_moves(const Position& position) {
    mark(position);
    return is_goal(position.token()) ? std::vector<Cell>{} : moves_from(position.token());
  }

 private:
  void mark(const Position& position) {
    visited_.assign(rules_.board.size(), false);
    for (const Cell cell : position.path) visited_[index(cell)] = true;
  }

  [[nodiscard]] bool is_goal(Cell cell) const { return cell == rules_.goals[0] || cell == rules_.goals[1]; }

  bool reaches_goal(Cell cell, std::vector<bool>& seen) const {
    if (seen[index(cell)]) return false;
    seen[index(cell)] = true;
    return is_goal(cell) || std::ranges::any_of(rules_.board.neighbours(cell),
                                                [&](Cell next) { return reaches_goal(next, seen); });
  }

  [[nodiscard]] std::vector<Cell> moves_from(Cell token) const {
    std::vector<Cell> moves;
    for (const Cell next : rules_.board.neighbours(token)) {
      if (visited_[index(next)]) continue;
      if (rules_.stuck == Stuck::keep_reachable) {
        std::vector<bool> seen = visited_;
        if (!reaches_goal(next, seen)) continue;
      }
      moves.push_back(next);
    }
    return moves;
  }

  [[nodiscard]] Outcome when_stuck() const {
    if (rules_.stuck == Stuck::loses) return Outcome::second;
    return rules_.stuck == Stuck::wins ? Outcome::first : Outcome::draw;
  }

  // The number of visited cells gives the player to move, so they and the token identify the position.
  Outcome value(Cell token, Side mover) {
    if (is_goal(token)) return token == rules_.goal(mover) ? Outcome::first : Outcome::second;
    auto& known = known_[index(token)];
    if (const auto found = known.find(visited_); found != known.end()) return found->second;

    const std::vector<Cell> moves = moves_from(token);
    Outcome best = moves.empty() ? when_stuck() : Outcome::second;
    for (const Cell move : moves) {
      visited_[index(move)] = true;
      const Outcome result = before_move(value(move, other(mover)));
      visited_[index(move)] = false;
      if (result != Outcome::second) best = result;
      if (best == Outcome::first) break;
    }
    return known[visited_] = best;
  }

  Rules rules_;
  std::vector<bool> visited_;
  std::vector<std::unordered_map<std::vector<bool>, Outcome>> known_;  // By token.
};

}  // namespace gamesweep::zigzag
