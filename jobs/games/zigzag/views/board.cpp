#include "jobs/games/zigzag/views/board.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "jobs/boards/board_columns.hpp"

namespace gamesweep::jobs {

BoardFigure empty_board(const ZigzagSetup& setup) {
  BoardFigure figure = board_figure(*setup.board);
  for (std::size_t player = 0; player < setup.goals.size(); ++player) {
    figure.marks[index(setup.goals[player])] = goal_mark(setup.player(player));
  }
  return figure;
}

std::string rules_caption(const Table& table, std::size_t row, WithStrategy with) {
  const auto entry = [&](std::string_view column) { return entry_text(table, row, column); };
  std::vector<std::string> parts;
  if (entry("grid") != "square" && entry("grid") != "graph") parts.push_back(entry("grid") + " grid");
  if (!entry("wrap").empty()) parts.push_back("wrap: " + entry("wrap"));
  if (entry("path").empty() && entry("to_move") == "b") parts.emplace_back("B is first");
  if (entry("stuck") != "draw") parts.push_back("stuck: " + entry("stuck"));
  if (!entry("path").empty())
    parts.push_back(
        fmt::format("after {}, so {} is first", entry("path"), player_letter(entry("to_move").at(0) - 'a')));
  if (with == WithStrategy::yes && !entry("strategy").empty())
    parts.push_back("strategy " + entry("strategy"));
  return fmt::format("{}", fmt::join(parts, ", "));
}

void state_rules(const Table& table, std::size_t row, Figure& figure) {
  figure.add_to_caption(rules_caption(table, row));
  std::vector<std::string> usual;
  if (to_text(table.at(row, "grid")) == "square") usual.emplace_back("square grid");
  if (to_text(table.at(row, "stuck")) == "draw") usual.emplace_back("stuck: draw");
  if (table.find("players")) usual.push_back(to_text(table.at(row, "players")) + " players");
  figure.rules = fmt::format("{}", fmt::join(usual, ", "));
}

std::string goal_ending_text(std::size_t owner) {
  return fmt::format("The token is in {}'s goal.", player_letter(owner));
}

std::string stuck_ending_text(const std::string& mover, zigzag::Stuck stuck) {
  if (stuck == zigzag::Stuck::loses) return mover + " cannot move, and so loses.";
  return mover + (stuck == zigzag::Stuck::wins ? " cannot move, and so wins." : " cannot move.");
}

std::string ending_text(const ZigzagSetup& setup, const zigzag::Position& position) {
  if (const auto goal = std::ranges::find(setup.goals, position.token()); goal != setup.goals.end())
    return goal_ending_text(setup.player(goal - setup.goals.begin()));
  return stuck_ending_text(player_letter(setup.player(position.path.size() - 1)), setup.stuck);
}

}  // namespace gamesweep::jobs
