#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/boards/board_reader.hpp"
#include "jobs/game/figures.hpp"
#include "jobs/games/boards/rules.hpp"

namespace gamesweep::jobs {

// Holes included. Moves are listed before they can be counted, and this keeps that quick.
inline constexpr std::size_t most_game_cells = 1024;

// A board with its coloured cells, and how play on it is written and drawn.
class GameBoard {
 public:
  // Throws ConfigError if a map has colours and the game has none.
  GameBoard(GivenBoard given, Effect effect);

  // Its `board_text` shows the colours.
  [[nodiscard]] const BoardSpec& spec() const { return spec_; }
  [[nodiscard]] placement::Field field() const;

  // The cells in ascending order, joined by `-`.
  [[nodiscard]] std::string move_name(const std::vector<boards::Cell>& cells) const;
  // Ascending. They may be typed in any order, and also with spaces between them. Empty if one is no cell.
  [[nodiscard]] std::vector<boards::Cell> typed_cells(std::string_view typed) const;

  // A map, or the vertices of a graph that are free and coloured.
  [[nodiscard]] std::string text(const std::vector<placement::Placement>& played) const;
  [[nodiscard]] BoardFigure figure(const std::vector<placement::Placement>& played) const;

 private:
  // For each cell `.`, `#`, `L` or `R`.
  [[nodiscard]] std::string marks(const std::vector<placement::Placement>& played) const;

  BoardSpec spec_;
  std::string colours_;  // The marks at the start; empty if no cell is coloured.
  Effect effect_;
};

}  // namespace gamesweep::jobs
