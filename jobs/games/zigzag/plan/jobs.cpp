#include "jobs/games/zigzag/plan/jobs.hpp"

#include <utility>

#include "jobs/games/zigzag/plan/strategy_text.hpp"

namespace gamesweep::jobs {

std::string ZigzagJobs::start_text(const ZigzagJob& job) const {
  return starts_of_lengths ? std::string(named_starts.at(static_cast<std::size_t>(*starts_of_lengths)))
                           : board(job).cell_text(job.start);
}

ZigzagSetup ZigzagJobs::setup(const ZigzagJob& job) const {
  const auto& [spec, path] = boards[job.board];
  assert(spec->size() <= max_board_cells);
  ZigzagSetup result{.board = spec,
                     .goals = std::vector<zigzag::Cell>(options.players),
                     .stuck = job.stuck,
                     .position = {{cell_of(job.start)}},
                     .analyses = options.analyses,
                     .opener = job.opener};
  for (std::size_t turn = 0; turn < options.players; ++turn)
    result.goals[turn] = cell_of(goals[job.goals][result.player(turn)]);
  result.position.path.insert(result.position.path.end(), path.begin(), path.end());
  if (options.has_strategies)
    result.strategy = translated(strategies[job.strategy], job.opener, spec->is_chess());
  return result;
}

}  // namespace gamesweep::jobs
