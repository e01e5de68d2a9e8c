#include "jobs/games/zigzag/solve/strip_workspace.hpp"

#include <algorithm>

#include "jobs/games/zigzag/plan/class_text.hpp"

namespace gamesweep::jobs {
namespace {

// Past so many columns for each row, a shortest way has reached its row, and crosses the rest in a straight
// line.
constexpr std::uint64_t columns_kept_per_row = 2;

// With whole pairs of columns taken out, far from the start and the goals, until the board is small.
strips::Start shortened_start(const StripJob& job) {
  const std::uint64_t enough = columns_kept_per_row * static_cast<std::uint64_t>(job.strip.rows) + 4;
  const auto shortened = [&](std::uint64_t columns) { return std::min(columns, enough + columns % 2); };
  const std::uint64_t before = shortened(job.start->place.col);
  return {before + 1 + shortened(job.start->columns_after()), {job.start->place.row, before}};
}

void measure_distances(const StripJob& job, ZigzagResult& result) {
  const strips::Start start = shortened_start(job);
  const auto point = [&](strips::Place place) {
    const Coordinates turned = job.point_of(place);
    return zigzag::Coordinates(turned.begin(), turned.end());
  };
  const zigzag::Board board = make_lattice(point({job.strip.rows, start.cols}), job.strip.grid);
  const auto cell = [&](strips::Place place) { return zigzag::cell_at(board.shape, point(place)); };
  const std::array goals{cell(job.strip.goals[0].on(start.cols)), cell(job.strip.goals[1].on(start.cols))};
  // An upright honeycomb has to be crossed in a zigzag.
  const std::uint64_t moves_per_column =
      job.strip.upright && job.strip.grid == zigzag::Grid::honeycomb ? 2 : 1;
  const std::vector<int> distances = distances_from(board, cell(start.place), goals);
  for (const std::size_t turn : {0U, 1U}) {
    const std::uint64_t taken_out = job.strip.goals.at(turn).in_last_column
                                        ? job.start->columns_after() - start.columns_after()
                                        : job.start->place.col - start.place.col;
    const int distance = distances[index(goals.at(turn))];
    result.distances.at(turn) = distance == zigzag::unreachable
                                    ? distance
                                    : distance + static_cast<std::int64_t>(moves_per_column * taken_out);
  }
  result.bipartite = two_colouring(board).has_value();
}

}  // namespace

ZigzagResult StripWorkspace::solve(const StripJob& job, const BoardSpec& board,
                                   const std::string& certificate, const JobContext& context) {
  const std::uint64_t steps_before = solver_.steps();
  ZigzagResult result;
  if (job.start) {
    const strips::StripValue value = solver_.solve(job.strip, *job.start, context.budget);
    result.finished = value.outcome != Outcome::unknown;
    result.evaluation = {.outcome = value.outcome, .ruled_out = value.ruled_out};
    if (value.best_move) result.best_move = board.site_at(job.point_of(*value.best_move));
    measure_distances(job, result);
  } else if (const std::optional<strips::OutcomeTable> table = solver_.solve_all(job.strip, context.budget)) {
    result.finished = true;
    result.classes = classes_text(*table);
  }
  if (result.finished) result.finished = certificates_.write(solver_, job, certificate, context);
  result.statistics.nodes = solver_.steps() - steps_before;
  return result;
}

}  // namespace gamesweep::jobs
