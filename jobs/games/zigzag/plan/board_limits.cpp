#include "jobs/games/zigzag/plan/board_limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "jobs/games/zigzag/plan/placements.hpp"

namespace gamesweep::jobs {
namespace {

bool has_two_colours(const BoardSpec& board) {
  if (board.is_graph()) return two_colouring(board.board()).has_value();
  return board.lattice().is_chequered();
}

// In floating point, since a shape that `where` will exclude may have any extents.
double cells_of(const BoardSpec& board) {
  if (board.is_graph()) return static_cast<double>(board.size());
  double cells = 1;
  for (const int extent : board.lattice().shape) cells *= extent;
  return cells;
}

KnownEntries entries_of(const BoardSpec& board, zigzag::Stuck stuck, std::size_t players) {
  KnownEntries entries{{"shape", board.shape_text()},
                       {"grid", std::string(board.grid_text())},
                       {"wrap", std::string(board.wrap_text())},
                       {"board", board.board_text()},
                       {"stuck", std::string(name(stuck))},
                       {"players", static_cast<std::int64_t>(players)}};
  const zigzag::Shape& shape = board.lattice().shape;
  constexpr std::array extents{"rows", "cols", "layers"};
  for (std::size_t axis = 0; axis < std::min(shape.size(), extents.size()); ++axis)
    entries.emplace_back(extents[axis], std::int64_t{shape[axis]});
  return entries;
}

}  // namespace

std::vector<zigzag::Stuck> rules_within_reach(const BoardSpec& board, std::vector<zigzag::Stuck> rules,
                                              std::size_t players, bool needs_referee,
                                              const Parameters& parameters) {
  if (cells_of(board) <= zigzag::max_searched_cells) return rules;
  if (parameters.has_where()) {
    std::erase_if(rules, [&](zigzag::Stuck stuck) {
      return parameters.where_excludes(entries_of(board, stuck, players));
    });
  }
  if (rules.empty()) return rules;
  if (cells_of(board) > max_board_cells)
    parameters.fail(
        fmt::format("{} is too large: a board has at most {} cells", board_phrase(board), max_board_cells));
  if (rules == std::vector{zigzag::Stuck::loses} && !needs_referee && has_two_colours(board)) return rules;
  parameters.fail(
      fmt::format("{} has {} cells, and a search takes at most {}; only `stuck: loses` on a bipartite board "
                  "needs no search",
                  board_phrase(board), board.size(), zigzag::max_searched_cells));
}

}  // namespace gamesweep::jobs
