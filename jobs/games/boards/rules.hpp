#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "jobs/boards/board_spec.hpp"
#include "jobs/table/table.hpp"
#include "solver/placement/games.hpp"

namespace gamesweep::jobs {

// What a move does to its cells.
enum class Effect : std::uint8_t { covers, takes_neighbours, colours };

// All in which the board games differ.
struct BoardRules {
  bool is_partisan = false;
  Effect effect = Effect::covers;
  // Throws std::invalid_argument, with the cause, if the game has no meaning on the board.
  std::function<placement::MoveGraph(const placement::Field&, Notation)> moves;
  // What names the rules in each row.
  std::vector<Column> key_columns;
  Row key;
};

}  // namespace gamesweep::jobs
