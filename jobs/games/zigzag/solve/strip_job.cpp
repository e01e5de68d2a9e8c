#include "jobs/games/zigzag/solve/strip_job.hpp"

#include <algorithm>
#include <utility>

#include "jobs/games/zigzag/certificates/strip_certificates.hpp"
#include "jobs/input/chess_names.hpp"

namespace gamesweep::jobs {
namespace {

// Past so many columns for each row, a shortest way has reached its row, and crosses the rest in a straight
// line.
constexpr std::uint64_t columns_kept_per_row = 2;

strips::Start shortened_start(const StripJob& job) {
  const std::uint64_t enough = columns_kept_per_row * static_cast<std::uint64_t>(job.strip.rows) + 4;
  const auto shortened = [&](std::uint64_t columns) { return std::min(columns, enough + columns % 2); };
  const std::uint64_t before = shortened(job.start.place.col);
  return {before + 1 + shortened(job.start.columns_after()), {job.start.place.row, before}};
}

zigzag::Coordinates small_point(std::array<std::uint64_t, 2> point) {
  return {static_cast<int>(point[0]), static_cast<int>(point[1])};
}

void measure_distances(const StripJob& job, ZigzagResult& result) {
  const ZigzagSetup setup = job.shortened_setup();
  const zigzag::Board board = setup.board->board();
  const strips::Start start = shortened_start(job);
  // An upright honeycomb has to be crossed in a zigzag.
  const std::uint64_t moves_per_column =
      job.strip.upright && job.strip.grid == zigzag::Grid::honeycomb ? 2 : 1;
  const std::vector<int> distances = distances_from(board, setup.position.token(), setup.goals);
  for (const std::size_t turn : {0U, 1U}) {
    const std::uint64_t taken_out = job.strip.goals.at(turn).in_last_column
                                        ? job.start.columns_after() - start.columns_after()
                                        : job.start.place.col - start.place.col;
    const int distance = distances[index(setup.goals[turn])];
    result.distances.at(turn) = distance == zigzag::unreachable
                                    ? distance
                                    : distance + static_cast<std::int64_t>(moves_per_column * taken_out);
  }
  result.bipartite = two_colouring(board).has_value();
}

}  // namespace

std::array<std::uint64_t, 2> StripJob::on_board(strips::Place place) const {
  const auto row = static_cast<std::uint64_t>(place.row);
  return strip.upright ? std::array{place.col, row} : std::array{row, place.col};
}

std::string StripJob::cell_text(strips::Place place) const {
  const auto [row, col] = on_board(place);
  if (notation == Notation::chess)
    return chess_name({static_cast<std::int64_t>(row), static_cast<std::int64_t>(col)});
  return std::to_string(row) + ',' + std::to_string(col);
}

ZigzagSetup StripJob::shortened_setup() const {
  const strips::Start shorter = shortened_start(*this);
  const zigzag::Shape shape = small_point(on_board({strip.rows, shorter.cols}));
  const auto cell = [&](strips::Place place) { return zigzag::cell_at(shape, small_point(on_board(place))); };
  return {.board = std::make_shared<const BoardSpec>(zigzag::Lattice{shape, strip.grid}),
          .goals = {cell(strip.goals[0].on(shorter.cols)), cell(strip.goals[1].on(shorter.cols))},
          .stuck = strip.stuck,
          .position = {{cell(shorter.place)}},
          .opener = opener};
}

std::optional<StripJob> quicker_as_strip(const ZigzagSetup& setup) {
  const zigzag::Lattice& lattice = setup.board->lattice();
  if (lattice.shape.size() != 2 || !lattice.holes.empty() || lattice.wrap != zigzag::Wrap::none ||
      setup.goals.size() != 2 || setup.position.path.size() > 1 || setup.analyses.any() || setup.strategy)
    return std::nullopt;
  const bool upright = lattice.shape[0] > lattice.shape[1];
  const auto place_of = [&](const zigzag::Coordinates& point) {
    return strips::Place{point[upright ? 1 : 0], static_cast<std::uint64_t>(point[upright ? 0 : 1])};
  };
  const auto [rows, cols] = place_of(lattice.shape);
  StripJob job{{rows, lattice.grid, upright, setup.stuck}, {cols}, setup.opener};
  if (rows > most_strip_rows(lattice.grid, upright, setup.stuck) || cols < least_strip_length(job.strip))
    return std::nullopt;
  job.start.place = place_of(coordinates(lattice.shape, setup.position.token()));
  for (const std::size_t turn : {0U, 1U}) {
    const strips::Place goal = place_of(coordinates(lattice.shape, setup.goals[turn]));
    job.strip.goals.at(turn) = {goal.row, goal.col != 0};
    if (job.strip.goals.at(turn).on(cols) != goal) return std::nullopt;
  }
  return job;
}

StripResult solve_strip_job(const StripJob& job, const JobContext& context) {
  strips::StripSolver& solver = strip_solver(context);
  const std::uint64_t steps_before = solver.steps();
  const strips::StripValue value = solver.solve(job.strip, job.start, context.budget);
  ZigzagResult result{.finished = value.outcome != Outcome::unknown,
                      .evaluation = {.outcome = value.outcome, .ruled_out = value.ruled_out}};
  result.statistics.nodes = solver.steps() - steps_before;
  measure_distances(job, result);
  return {std::move(result), value.best_move};
}

ZigzagResult solve_as_strip(const StripJob& job, const ZigzagSetup& setup, const JobContext& context) {
  StripResult found = solve_strip_job(job, context);
  if (found.result.finished)
    found.result.finished = write_strip_certificates(job.strip, job.start, "", context);
  if (found.best_move) {
    found.result.evaluation.best_move =
        zigzag::cell_at(setup.board->lattice().shape, small_point(job.on_board(*found.best_move)));
  }
  return std::move(found.result);
}

}  // namespace gamesweep::jobs
