#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/core/memory_pool.hpp"
#include "solver/core/outcome.hpp"
#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag {

// The fastest prover for the rules. Throws std::invalid_argument if they are not legal, or if the
// board is too large for every prover.
std::unique_ptr<Prover> make_prover(const Rules& rules, MemoryPool& memory);

struct Evaluation {
  Outcome outcome = Outcome::unknown;
  // With an unknown outcome: one that the position is proved not to have, if any.
  Outcome ruled_out = Outcome::unknown;
  // A move that keeps the outcome, unless that is unknown or the game is over.
  std::optional<Cell> best_move;
};

struct MoveValue {
  Cell move{};
  Outcome outcome = Outcome::unknown;  // `first` is the player who makes the move.
};

// Exact values of two-player positions. What one call proves speeds up the next:
//
//   MemoryPool memory(1 << 30);
//   Budget unlimited;
//   Solver solver(diagonal_rules({8, 8}), memory);
//   solver.solve({{cell_at({8, 8}, {3, 3})}}, unlimited).outcome;  // Outcome::draw
class Solver {
 public:
  Solver(Rules rules, MemoryPool& memory);

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] Prover& prover() const { return *prover_; }
  [[nodiscard]] SearchStatistics statistics() const { return prover_->statistics(); }

  // The path may end on a goal. An illegal one throws std::invalid_argument, here and below.
  Evaluation solve(const Position& position, Budget& budget);

  // Of every legal move, in ascending order.
  std::vector<MoveValue> value_moves(const Position& position, Budget& budget);

  // The moves of a game in which neither player gives anything away. Nothing if the budget ends.
  std::optional<std::vector<Cell>> best_line(Position position, Budget& budget);

  // The move that `solve` gives for a lost position that has a legal move.
  [[nodiscard]] Cell stubborn_move(const Position& position) const;

 private:
  std::unique_ptr<const Rules> rules_;  // On the heap, so that a prover may refer to them.
  std::unique_ptr<Prover> prover_;
};

}  // namespace gamesweep::zigzag
