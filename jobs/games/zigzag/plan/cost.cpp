#include "jobs/games/zigzag/plan/cost.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gamesweep::jobs {
namespace {

constexpr double least_seconds = 5e-6;
constexpr double most_decades = 14;

// How many cells make a search ten times longer, fitted to central starts.
double cells_per_decade(const ZigzagSetup& setup, bool bipartite) {
  const BoardSpec& board = *setup.board;
  constexpr std::array<double, 6> by_grid{30, 10.5, 13, 13, 45, 13};
  const auto long_axes =
      std::ranges::count_if(board.extents(), [](std::int64_t extent) { return extent > 1; });
  const double cells = board.is_graph() ? 14 : by_grid[static_cast<std::size_t>(board.grid())];
  const bool plain_search =
      setup.goals.size() > 2 || setup.analyses.length || (bipartite && setup.stuck != zigzag::Stuck::draw);
  return cells * (long_axes > 2 || board.wrap() != zigzag::Wrap::none ? 0.55 : 1) * (plain_search ? 0.6 : 1);
}

}  // namespace

double estimated_seconds(const ZigzagSetup& setup, bool bipartite) {
  const double repeats = setup.analyses.any() ? 4 : 1;
  if (bipartite && setup.stuck == zigzag::Stuck::loses && setup.goals.size() == 2 && !setup.analyses.length) {
    return least_seconds * repeats;
  }
  const BoardSpec& board = *setup.board;
  const auto cells = static_cast<double>(board.size() - board.holes().size());
  // Beyond a few cells more than its width, a board's length adds only a polynomial factor.
  const double length = board.is_graph() ? 1 : static_cast<double>(std::ranges::max(board.extents()));
  const double stretch = std::max(1.0, length / (cells / length + 4));
  const double decades = std::min(cells / stretch / cells_per_decade(setup, bipartite), most_decades);
  return least_seconds * std::pow(10.0, decades) * stretch * repeats;
}

JobEstimate strip_estimate(const strips::Strip& strip, std::size_t sharers) {
  const bool upright = strip.upright && strip.grid == zigzag::Grid::honeycomb;
  const int spare_rows = strips::most_exact_rows(strip.grid, strip.upright, strip.stuck) - strip.rows;
  const double seconds = 0.4 * std::pow(spare_rows < 0 ? 0.005 : 0.1, spare_rows);
  return {"strips of " + std::to_string(strip.rows) + (upright ? " upright " : " ") +
              std::string(name(strip.grid)) + ' ' + std::string(name(strip.stuck)),
          seconds / static_cast<double>(sharers) + 3e-5};
}

}  // namespace gamesweep::jobs
