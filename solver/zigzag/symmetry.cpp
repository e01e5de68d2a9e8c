#include "solver/zigzag/symmetry.hpp"

#include <algorithm>

#include "solver/zigzag/legality.hpp"

namespace gamesweep::zigzag {

std::vector<Symmetry> mirrors_of(const Rules& rules) { return mirrors_keeping(rules.board, rules.goals); }

std::vector<Symmetry> mirrors_of(const Rules& rules, const Position& position) {
  require_path(rules, position);
  std::vector<Cell> marks = position.path;
  marks.insert(marks.end(), rules.goals.begin(), rules.goals.end());
  return mirrors_keeping(rules.board, marks);
}

std::vector<std::vector<Cell>> symmetries_of(const Rules& rules) {
  return symmetries_keeping(rules.board, rules.goals);
}

std::vector<Cell> distinct_moves(const Rules& rules, const Position& position, std::vector<Cell> moves) {
  require_cells(rules.board.size(), moves, "a move");
  for (const Symmetry& symmetry : mirrors_of(rules, position)) {
    const std::vector<Cell> kept = moves;
    std::erase_if(moves, [&](Cell move) {
      const Cell image = symmetry.image(move);
      return image < move && std::ranges::find(kept, image) != kept.end();
    });
  }
  return moves;
}

}  // namespace gamesweep::zigzag
