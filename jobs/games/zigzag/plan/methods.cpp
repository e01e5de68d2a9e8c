#include "jobs/games/zigzag/plan/methods.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gamesweep::jobs {
namespace {

using zigzag::Grid;
using zigzag::Stuck;

bool is_upright(const BoardSpec& board) { return board.extents()[0] > board.extents()[1]; }

// Without its goals.
strips::Strip strip_of(const BoardSpec& board, Stuck stuck) {
  return {static_cast<int>(std::ranges::min(board.extents())), board.grid(), is_upright(board), stuck};
}

strips::Place place_in_strip(const BoardSpec& board, Site site) {
  const std::size_t along = is_upright(board) ? 0 : 1;
  return {static_cast<int>(board.coordinate(site, 1 - along)),
          static_cast<std::uint64_t>(board.coordinate(site, along))};
}

// Where the player who is stuck loses on a bipartite board, a matching settles the outcome of a duel.
bool can_search(const BoardSpec& board, Stuck stuck, const ZigzagOptions& options) {
  if (board.size() <= zigzag::max_searched_cells) return true;
  const bool needs_referee = options.players > 2 || options.analyses.length || options.has_strategies;
  return board.size() <= max_board_cells && stuck == Stuck::loses && !needs_referee && board.is_bipartite();
}

std::string obstacle_to_strip(const BoardSpec& board, Stuck stuck, const ZigzagOptions& options,
                              bool has_path) {
  if (board.extents().size() != 2 || !board.holes().empty()) return "a strip is a rectangle without holes";
  const char* key = board.wrap() != zigzag::Wrap::none ? "wrap"
                    : has_path                         ? "path"
                    : options.players > 2              ? "players"
                    : options.analyses.any()           ? "analysis"
                    : options.has_strategies           ? "strategy"
                                                       : nullptr;
  if (key != nullptr) return fmt::format("strips are solved without `{}`", key);
  if (stuck == Stuck::keep_reachable) return "strips are solved with `stuck: draw`, `loses` or `wins`";
  if (board.grid() == Grid::knight) return "strips are not solved on the knight grid";
  // Bounds go further than exact types, and are tuned for this game. Their second row is an open problem,
  // which only `cols: all` asks for.
  const bool has_bounds = board.grid() == Grid::square && stuck == Stuck::draw;
  const int most = strips::most_exact_rows(board.grid(), is_upright(board), stuck) + (has_bounds ? 1 : 0);
  if (std::ranges::min(board.extents()) <= most + (has_bounds && board.is_endless() ? 1 : 0)) return {};
  return fmt::format("a strip of the {} grid with `stuck: {}` has at most {} {}{}", board.grid_text(),
                     name(stuck), most, is_upright(board) ? "columns" : "rows",
                     has_bounds ? fmt::format(", or {} rows with `cols: all`", most + 1) : "");
}

}  // namespace

Reach reach_of(const BoardSpec& board, Stuck stuck, const ZigzagOptions& options, bool has_path) {
  return {can_search(board, stuck, options), obstacle_to_strip(board, stuck, options, has_path)};
}

void refuse_board(const BoardSpec& board, const Reach& reach, const Parameters& keys) {
  if (board.is_endless()) keys["cols"].fail("`all` needs a strip, and " + reach.obstacle);
  const Extents& extents = board.extents();
  const bool meant_as_strip = extents.size() == 2 && board.holes().empty() &&
                              (std::ranges::min(extents) <= strips::max_rows ||
                               std::cmp_greater(std::ranges::max(extents), max_board_cells));
  if (meant_as_strip) {
    keys.fail(fmt::format("{} is too large: a search takes at most {} cells, and {}", board.phrase(),
                          zigzag::max_searched_cells, reach.obstacle));
  }
  if (board.size() > max_board_cells)
    keys.fail(fmt::format("{} is too large: a board has at most {} cells", board.phrase(), max_board_cells));
  keys.fail(
      fmt::format("{} has {} cells, and a search takes at most {}; only `stuck: loses` on a bipartite board "
                  "needs no search",
                  board.phrase(), board.size(), zigzag::max_searched_cells));
}

bool is_in_an_end(const BoardSpec& board, Site site) {
  const std::uint64_t col = place_in_strip(board, site).col;
  return col == 0 || std::cmp_equal(col + 1, std::ranges::max(board.extents()));
}

bool is_quicker_as_strip(const BoardSpec& board, Stuck stuck, bool diagonal) {
  const strips::Strip strip = strip_of(board, stuck);
  if (strip.has_two_colours() && stuck == Stuck::loses) return false;  // A matching settles it at once.
  // Bounds take a minute or so, and with other goals they may not settle.
  if (strip.rows > strips::most_exact_rows(strip.grid, strip.upright, stuck))
    return diagonal && std::ranges::max(board.extents()) >= 120;
  const bool search_is_tuned = strip.has_two_colours() && stuck == Stuck::draw;
  return std::ranges::max(board.extents()) >=
         (search_is_tuned ? 16 * std::max(strip.rows - 3, 1) : std::max(40 / strip.rows, 2 * strip.rows));
}

StripJob::StripJob(const ZigzagJobs& jobs, const ZigzagJob& job)
    : strip(strip_of(jobs.board(job), job.stuck)) {
  assert(job.method != Method::search);
  const BoardSpec& board = jobs.board(job);
  for (const std::size_t player : {0U, 1U}) {
    const strips::Place goal = place_in_strip(board, jobs.goals[job.goals][player]);
    strip.goals.at(player ^ static_cast<std::size_t>(job.opener)) = {goal.row, goal.col != 0};
  }
  if (job.method == Method::strip)
    start = {static_cast<std::uint64_t>(std::ranges::max(board.extents())), place_in_strip(board, job.start)};
}

Coordinates StripJob::point_of(strips::Place place) const {
  const auto col = static_cast<std::int64_t>(place.col);
  return strip.upright ? Coordinates{col, place.row} : Coordinates{place.row, col};
}

}  // namespace gamesweep::jobs
