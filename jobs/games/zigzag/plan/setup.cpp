#include "jobs/games/zigzag/plan/setup.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "jobs/boards/board_columns.hpp"

namespace gamesweep::jobs {

std::optional<ZigzagSetup> setup_of_row(const Table& table, std::size_t row) {
  const auto entry = [&](std::string_view column) { return entry_text(table, row, column); };
  std::optional<BoardSpec> board = board_of_row(table, row, notation_of(entry("start")));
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

}  // namespace gamesweep::jobs
