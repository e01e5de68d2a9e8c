#include "solver/placement/flat/kayles_board.hpp"

#include <cstdlib>

namespace gamesweep::placement {

template <std::size_t Words>
KaylesBoard<Words>::KaylesBoard(const MoveGraph& graph, const FlatLayout& layout,
                                const SearchOptions& options)
    : Flat(graph, layout, options) {
  const auto off_centre = [](std::size_t doubled, std::size_t size) {
    return std::abs(static_cast<int>(doubled + 1) - static_cast<int>(size));
  };
  const std::size_t pitch = frame_.pitch();
  for (std::size_t number = 0; number < graph.size(); ++number) {
    const std::size_t first = layout.place(graph[number].cells.front());
    const std::size_t last = layout.place(graph[number].cells.back());
    const std::size_t move = Flat::move_on(first, last);
    // Dominoes cut a board best in its middle line. A move of Node Kayles takes most in the middle of a line.
    const int lengthwise = off_centre(first / pitch + last / pitch, layout.lines());
    const int sideways = off_centre(first % pitch + last % pitch, layout.line_length());
    remoteness_[move] = options.whim(move) + (rule_ == FlatGame::Rule::cram ? 5 * lengthwise + 3 * sideways +
                                                                                  (last - first > 1 ? 10 : 0)
                                                                            : lengthwise + 10 * sideways);
    if (3 * lengthwise <= static_cast<int>(layout.lines())) middle_ |= frame_.single(first);
  }
}

template <std::size_t Words>
auto KaylesBoard<Words>::moves(const Set& position, Player /*player*/) const -> Moves {
  using enum Axis;
  Moves moves;
  // The tables know most about the moves that are tried first.
  for (const Set& zone : {position & middle_, position - middle_}) {
    if (rule_ == FlatGame::Rule::node_kayles) {
      zone.for_each([&](std::size_t bit) { moves.push_back(bit); });
    } else {
      Flat::template add_dominoes<along>(zone & frame_.template pairs<along>(position), moves);
      Flat::template add_dominoes<across>(zone & frame_.template pairs<across>(position), moves);
    }
  }
  return moves;
}

template class KaylesBoard<1>;
template class KaylesBoard<2>;

}  // namespace gamesweep::placement
