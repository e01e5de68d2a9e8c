#include "jobs/games/boards/board_cost.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gamesweep::jobs {

// A graph whose vertices each rule out c has independent sets of about ln(c) / c of them, so this sum is
// near the length of a game. A narrow board falls apart early, and counts for less.
double search_size(const placement::MoveGraph& graph, const BoardSpec& board) {
  double size = 0;
  for (std::size_t move = 0; move < graph.size(); ++move) {
    const auto ruled_out = static_cast<double>(graph.conflicts(move).count());
    size += std::log(ruled_out) / ruled_out;
  }
  if (board.is_graph()) return size;
  const double cuts = board.wrap() == boards::Wrap::none ? 1 : 2;
  const double moves_in_cut =
      cuts * static_cast<double>(graph.size()) / static_cast<double>(std::ranges::max(board.extents()));
  return size * std::clamp((moves_in_cut - 0.7) / 4.5, 0.05, 1.0);
}

double estimated_seconds(double size, BoardSearch search) {
  struct Growth {
    double size_of_a_second;
    double size_per_decade;
  };
  // In the order of `BoardSearch`.
  constexpr auto growths =
      std::to_array<Growth>({{19.5, 3}, {22.5, 3.5}, {26.5, 5.3}, {14.5, 2.2}, {12.5, 2.5}});
  constexpr double seconds_to_set_up = 1e-4;
  const Growth growth = growths.at(static_cast<std::size_t>(search));
  return seconds_to_set_up + std::pow(10.0, (size - growth.size_of_a_second) / growth.size_per_decade);
}

}  // namespace gamesweep::jobs
