#include "jobs/games/zigzag/plan/certificate_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/games/zigzag/plan/class_text.hpp"
#include "jobs/games/zigzag/plan/strategy_text.hpp"

namespace gamesweep::jobs {

std::string certificate_name(const ZigzagJobs& jobs, const ZigzagJob& job) {
  if (job.method == Method::search) return certificate_name(jobs.setup(job));
  const strips::Strip strip = StripJob(jobs, job).strip;
  std::string file =
      fmt::format("certificates/{}-{}-{}-goals-{}-{}-from-{}{}.proof", jobs.board(job).shape_text(),
                  name(strip.grid), name(strip.stuck), goal_text(strip.goals[0]), goal_text(strip.goals[1]),
                  jobs.start_text(job), job.opener == zigzag::Side::b ? "-b-opens" : "");
  std::ranges::replace(file, ',', '_');
  return file;
}

std::string certificate_name(const ZigzagSetup& setup) {
  const BoardSpec& board = *setup.board;
  std::string name = std::string(board.grid_text()) + '-' + std::string(zigzag::name(setup.stuck));
  if (!board.wrap_text().empty()) name += "-wrap-" + std::string(board.wrap_text());
  // With the goals exchanged, A would open the same game: but two jobs must not write one file.
  if (setup.opener == zigzag::Side::b) name += "-b-opens";
  if (!board.is_graph()) {
    name = board.shape_text() + '-' + name + "-from-" + board.cell_text(setup.position.path.front());
    std::ranges::replace(name, ',', '_');
  }
  // The digest tells apart whatever the words do not.
  const std::string job = name + '\n' + board.board_text() + '\n' + board.line_text(setup.goals) + '\n' +
                          board.line_text(setup.position.path) + '\n' +
                          (setup.strategy ? strategy_text(*setup.strategy) : "");
  return "certificates/" + name.substr(0, 200) + '-' + text_digest(job).substr(0, 16) + ".proof";
}

}  // namespace gamesweep::jobs
