#include "solver/zigzag/bipartite/layout.hpp"

#include <algorithm>

namespace gamesweep::zigzag::bipartite {
namespace {

bool is_square_grid(const Board& board) {
  if (board.shape.size() != 2) return false;
  const auto cols = static_cast<std::size_t>(board.shape[1]);
  for (std::size_t cell = 0; cell < board.size(); ++cell) {
    const std::vector<Cell>& neighbours = board.adjacent[cell];
    if (neighbours.empty()) continue;
    std::size_t expected = 0;
    const auto agrees = [&](bool on_board, std::size_t next) {
      if (!on_board || board.adjacent[next].empty()) return true;
      ++expected;
      return std::ranges::find(neighbours, cell_at(next)) != neighbours.end();
    };
    if (!agrees(cell % cols > 0, cell - 1) || !agrees(cell % cols + 1 < cols, cell + 1) ||
        !agrees(cell >= cols, cell - cols) || !agrees(cell + cols < board.size(), cell + cols) ||
        neighbours.size() != expected) {
      return false;
    }
  }
  return true;
}

// `Plane` wants our cells where row + col is even. For the other colour the board is mirrored along a side
// of even length, or failing that moved down a row, which fills the spare half of its last pair of rows.
Layout plane_layout(const Board& board, int our_colour) {
  const bool transposed = board.shape[1] > board.shape[0];  // Short rows waste fewer bits.
  const int rows = board.shape[transposed ? 1 : 0];
  const int cols = board.shape[transposed ? 0 : 1];
  Layout layout{.stride = static_cast<unsigned>(cols / 2 + 1)};
  layout.places.reserve(board.size());
  for (int cell = 0; cell < rows * cols; ++cell) {
    int row = transposed ? cell % rows : cell / cols;
    int col = transposed ? cell / rows : cell % cols;
    if (our_colour == 1 && cols % 2 == 0) {
      col = cols - 1 - col;
    } else if (our_colour == 1) {
      row = rows % 2 == 0 ? rows - 1 - row : row + 1;
    }
    const auto bit = static_cast<std::uint16_t>(row / 2 * static_cast<int>(layout.stride) + col / 2);
    layout.places.push_back({(row + col) % 2 == 0 ? Kind::ours : Kind::theirs, row % 2 == 1, bit});
    layout.bits = std::max<std::size_t>(layout.bits, bit + 1U);
  }
  return layout;
}

}  // namespace

std::optional<Layouts> plane_layouts(const Board& board) {
  if (!is_square_grid(board)) return std::nullopt;
  return Layouts{plane_layout(board, 0), plane_layout(board, 1)};
}

Layouts graph_layouts(const std::vector<std::uint8_t>& colours) {
  Layouts layouts;
  std::array<std::uint16_t, 2> counts{};
  for (const std::uint8_t colour : colours) {
    layouts[colour].places.push_back({Kind::ours, false, counts[colour]});
    layouts[1 - colour].places.push_back({Kind::theirs, false, counts[colour]++});
  }
  for (Layout& layout : layouts) layout.bits = std::max(counts[0], counts[1]);
  return layouts;
}

}  // namespace gamesweep::zigzag::bipartite
