#include "solver/zigzag/moves.hpp"

#include <algorithm>
#include <stdexcept>

#include "solver/zigzag/legality.hpp"

namespace gamesweep::zigzag {
namespace {

bool is_among(Cell cell, std::span<const Cell> cells) {
  return std::ranges::find(cells, cell) != cells.end();
}

// The goals, and the cells from which one can be reached without crossing the path.
std::vector<bool> leading_to_goals(const Board& board, std::span<const Cell> goals,
                                   std::span<const Cell> path) {
  std::vector<bool> visited(board.size());
  for (const Cell cell : path) visited[index(cell)] = true;
  std::vector<bool> leads(board.size());
  std::vector<Cell> open(goals.begin(), goals.end());
  while (!open.empty()) {
    const Cell cell = open.back();
    open.pop_back();
    if (visited[index(cell)] || leads[index(cell)]) continue;
    leads[index(cell)] = true;
    open.insert(open.end(), board.neighbours(cell).begin(), board.neighbours(cell).end());
  }
  return leads;
}

}  // namespace

std::vector<Cell> legal_moves(const Board& board, std::span<const Cell> goals, Stuck stuck,
                              std::span<const Cell> path) {
  require_path(board, goals, path);
  if (is_among(path.back(), goals)) return {};
  std::vector<Cell> moves = board.neighbours(path.back());
  if (stuck == Stuck::keep_reachable) {
    const std::vector<bool> leads = leading_to_goals(board, goals, path);
    std::erase_if(moves, [&](Cell move) { return !leads[index(move)]; });
    // If a goal can be reached from the token, it could be reached after every earlier move.
    if (moves.empty() && path.size() > 1)
      throw std::invalid_argument("the path cuts the token off from the goals");
  } else {
    std::erase_if(moves, [&](Cell move) { return is_among(move, path); });
  }
  return moves;
}

std::optional<Outcome> final_outcome(const Rules& rules, const Position& position) {
  const bool can_move = !legal_moves(rules, position).empty();
  if (position.token() == rules.goal(position.to_move())) return Outcome::first;
  if (position.token() == rules.goal(other(position.to_move()))) return Outcome::second;
  if (can_move) return std::nullopt;
  if (rules.stuck == Stuck::loses) return Outcome::second;
  return rules.stuck == Stuck::wins ? Outcome::first : Outcome::draw;
}

}  // namespace gamesweep::zigzag
