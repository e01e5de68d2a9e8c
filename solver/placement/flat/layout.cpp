#include "solver/placement/flat/layout.hpp"

#include <algorithm>

namespace gamesweep::placement {

std::optional<FlatLayout> FlatLayout::of(const MoveGraph& graph) {
  if (!graph.flat_game() || graph.size() == 0) return std::nullopt;
  FlatLayout layout;
  layout.cols_ = graph.flat_game()->cols;
  std::size_t bottom = 0;
  std::size_t right = 0;
  for (std::size_t move = 0; move < graph.size(); ++move) {
    for (const Cell cell : graph[move].cells) {
      layout.top_ = std::min(layout.top_, index(cell) / layout.cols_);
      layout.left_ = std::min(layout.left_, index(cell) % layout.cols_);
      bottom = std::max(bottom, index(cell) / layout.cols_);
      right = std::max(right, index(cell) % layout.cols_);
    }
  }
  const std::size_t height = bottom - layout.top_ + 1;
  const std::size_t width = right - layout.left_ + 1;
  layout.is_by_rows_ = width < height;
  layout.line_length_ = std::min(height, width);
  layout.lines_ = std::max(height, width);

  const FlatGame::Rule rule = graph.flat_game()->rule;
  const bool is_partisan = rule == FlatGame::Rule::domineering;
  // Domineering in one word is soon solved anyway.
  for (std::size_t words = is_partisan ? 2 : 1; words <= 2; ++words) {
    const std::size_t pitch = (layout.line_length_ / words + 1) * words;
    if (pitch * layout.lines_ > 64 * words) continue;
    layout.kind_ = {rule, static_cast<std::uint8_t>(words), static_cast<std::uint8_t>(pitch),
                    is_partisan && layout.is_by_rows_};
    return layout;
  }
  return std::nullopt;
}

std::size_t FlatLayout::place(Cell cell) const {
  const std::size_t row = index(cell) / cols_ - top_;
  const std::size_t col = index(cell) % cols_ - left_;
  return is_by_rows_ ? row * kind_.pitch + col : col * kind_.pitch + row;
}

}  // namespace gamesweep::placement
