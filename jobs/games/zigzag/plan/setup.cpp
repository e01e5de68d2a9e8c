#include "jobs/games/zigzag/plan/setup.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "jobs/game/parameters.hpp"
#include "jobs/games/zigzag/plan/planner.hpp"

namespace gamesweep::jobs {

std::optional<ZigzagSetup> setup_of_row(const Table& table, std::size_t row) {
  const auto entry = [&](std::string_view name) {
    const std::optional<std::size_t> column = table.find(name);
    return column ? to_text(table.at(row, *column)) : std::string();
  };
  std::optional<BoardSpec> board =
      BoardSpec::from_columns(entry("shape"), entry("grid"), entry("board"), entry("wrap"),
                              notation_of(entry("start")), entry("board_file"));
  const auto* stuck = std::ranges::find(zigzag::stuck_names, entry("stuck"));
  if (!board || stuck == zigzag::stuck_names.end()) return std::nullopt;

  ZigzagSetup setup{.stuck = static_cast<zigzag::Stuck>(stuck - zigzag::stuck_names.begin())};
  for (const char* column : {"goal_a", "goal_b", "goal_c", "goal_d"}) {
    const std::optional<zigzag::Cell> goal = board->parse_cell(entry(column));
    if (!goal) break;
    setup.goals.push_back(*goal);
  }
  const auto start = board->parse_cell(entry("start"));
  const auto moves = board->parse_line(entry("path"));
  if (setup.goals.size() < 2 || !start || !moves) return std::nullopt;
  setup.position.path = {*start};
  setup.position.path.insert(setup.position.path.end(), moves->begin(), moves->end());
  if (setup.goals.size() == 2 && entry("to_move") == (setup.to_move() == 0 ? "b" : "a")) {
    setup.opener = zigzag::Side::b;
    std::swap(setup.goals[0], setup.goals[1]);
  }
  setup.board = std::make_shared<const BoardSpec>(std::move(*board));
  return setup;
}

ZigzagSetup single_setup(const Parameters& parameters) {
  const ZigzagJobs jobs = plan_zigzag_jobs(parameters);
  const ZigzagJob& first = jobs.list.front();
  const ZigzagJob& last = jobs.list.back();
  const bool start_chosen = parameters.has("start") && !parameters["start"].is("center");
  if (first.board != last.board || first.goals != last.goals || first.stuck != last.stuck ||
      first.opener != last.opener || (start_chosen && first.start != last.start)) {
    parameters.fail("this names " + std::to_string(jobs.list.size()) + " positions: give each key one value");
  }
  return jobs.setup(0);
}

}  // namespace gamesweep::jobs
