#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "jobs/boards/board_spec.hpp"
#include "jobs/game/game.hpp"
#include "solver/zigzag/general/referee.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::jobs {

// What is worked out beyond the outcome and a best move.
struct ZigzagAnalyses {
  bool moves = false;
  bool length = false;
  bool line = false;

  [[nodiscard]] bool any() const { return moves || length || line; }
  auto operator<=>(const ZigzagAnalyses&) const = default;
};

// One job on a board that can be built: all that its key columns say.
struct ZigzagSetup {
  std::shared_ptr<const BoardSpec> board;
  std::vector<zigzag::Cell> goals;  // One for each player, in the order of their turns: see `player`.
  zigzag::Stuck stuck = zigzag::Stuck::draw;
  zigzag::Position position;
  std::optional<zigzag::Strategy> strategy;
  ZigzagAnalyses analyses;
  // Who moves from the start. The solver calls that player A, so for B the two goals have changed places.
  zigzag::Side opener = zigzag::Side::a;

  // The player, 0 for A, who makes the move of this number from the start, and who owns `goals[turn]`.
  [[nodiscard]] std::size_t player(std::size_t turn) const {
    return (turn + static_cast<std::size_t>(opener)) % goals.size();
  }
  [[nodiscard]] std::size_t to_move() const { return player(position.path.size() - 1); }
  // The place in `goals` of a player's goal. Only two players can change places, so this is `player` again.
  [[nodiscard]] std::size_t turn_of(std::size_t letter) const { return player(letter); }

  // For two players.
  [[nodiscard]] zigzag::Rules rules() const { return {board->board(), {goals[0], goals[1]}, stuck}; }
  [[nodiscard]] zigzag::PartyRules party_rules() const { return {board->board(), goals, stuck, strategy}; }
};

// The board, goals, rule and path of a row. Nothing if the row is malformed, or its board is only a digest.
std::optional<ZigzagSetup> setup_of_row(const Table& table, std::size_t row);

}  // namespace gamesweep::jobs
