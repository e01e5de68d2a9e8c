#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "solver/placement/move_graph.hpp"

namespace gamesweep::placement {

// What flat boards must agree in, to share a table.
struct FlatKind {
  FlatGame::Rule rule = FlatGame::Rule::cram;
  std::uint8_t words = 0;
  std::uint8_t pitch = 0;
  bool lines_are_rows = false;  // Only Domineering tells rows from columns.

  auto operator<=>(const FlatKind&) const = default;
};

// Where the cells of a flat game lie in a `Frame`: the least rectangle round its moves, from place 0.
class FlatLayout {
 public:
  // Empty unless the game is flat, and fits in two words.
  static std::optional<FlatLayout> of(const MoveGraph& graph);

  [[nodiscard]] const FlatKind& kind() const { return kind_; }
  [[nodiscard]] std::size_t place(Cell cell) const;
  [[nodiscard]] std::size_t line_length() const { return line_length_; }
  [[nodiscard]] std::size_t lines() const { return lines_; }

 private:
  FlatKind kind_;
  std::size_t cols_ = 0;
  std::size_t top_ = SIZE_MAX;
  std::size_t left_ = SIZE_MAX;
  bool is_by_rows_ = false;
  std::size_t line_length_ = 0;
  std::size_t lines_ = 0;
};

}  // namespace gamesweep::placement
