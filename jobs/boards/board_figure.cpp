#include "jobs/boards/board_figure.hpp"

#include <fmt/format.h>

#include <array>

namespace gamesweep::jobs {

BoardFigure board_figure(const BoardSpec& board) {
  // In the order of `boards::Grid`.
  constexpr std::array tilings{Tiling::square,    Tiling::king,   Tiling::hex_left, Tiling::hex_right,
                               Tiling::honeycomb, Tiling::square, Tiling::square};
  BoardFigure figure{.marks = std::vector(board.size(), Mark::blank)};
  if (board.is_graph()) {
    figure.tiling = Tiling::graph;
    const boards::Board graph = board.board();
    for (std::size_t cell = 0; cell < graph.size(); ++cell) {
      figure.names.push_back(board.cell_text(boards::cell_at(cell)));
      for (const boards::Cell neighbour : graph.adjacent[cell]) {
        if (cell < index(neighbour)) figure.edges.emplace_back(cell, index(neighbour));
      }
    }
  } else {
    figure.tiling = tilings.at(static_cast<std::size_t>(board.grid()));
    figure.shape.assign(board.extents().begin(), board.extents().end());
    if (figure.shape.size() == 1) figure.shape.insert(figure.shape.begin(), 1);
    figure.chess = board.is_chess();
    figure.wraps = board.wrap() != boards::Wrap::none;
    for (const boards::Cell hole : board.holes()) figure.marks[index(hole)] = Mark::hole;
  }
  return figure;
}

std::string board_title(const BoardSpec& board) {
  if (!board.is_graph()) return board.shape_text();
  return board.file().empty() ? fmt::format("graph of {} vertices", board.size()) : board.file();
}

}  // namespace gamesweep::jobs
