#include "jobs/games/zigzag/plan/strip_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace gamesweep::jobs {
namespace {

using GoalPair = std::array<Extents, 2>;

[[noreturn]] void refuse_inner_goal(const Setting& goals) {
  goals.fail("on a board too long to search, each goal must lie in one of its two short sides");
}

// `[2, last]` is in the last column, however many there are.
std::vector<Coordinates> goal_cells(const Setting& cells, Extents board) {
  if (cells.is("all")) refuse_inner_goal(cells);
  const std::vector<Setting> parts = cells.items();
  if (parts.size() != 2 || !parts[1].is("last")) return cells.cells();
  std::vector<Coordinates> points;
  for (const std::int64_t row : parts[0].integers(0, strips::max_rows).expand())
    points.push_back({row, board[1] - 1});
  return points;
}

std::vector<GoalPair> goal_pairs(const Setting& goals, Extents board, std::size_t& skipped) {
  if (goals.is_list() || goals.is_integer()) goals.fail("say whose goal is whose: `{a: [0, 0], b: [2, 2]}`");
  if (!goals.is_map()) {
    const std::size_t choice = goals.choice({"diagonal", "same-row", "all"});
    if (choice == 2) refuse_inner_goal(goals);
    return {{{{0, 0}, {choice == 0 ? board[0] - 1 : 0, board[1] - 1}}}};
  }
  goals.allow_only({"a", "b"});
  std::array<std::vector<Extents>, 2> cells;
  for (const std::size_t player : {0U, 1U}) {
    for (const Coordinates& point : goal_cells(goals.at(player == 0 ? "a" : "b"), board)) {
      if (point.size() == 2 && point[0] < board[0] && point[1] < board[1]) {
        cells.at(player).push_back({point[0], point[1]});
      } else {
        ++skipped;
      }
    }
    // No strip has more cells in its two ends.
    if (cells.at(player).size() > 2 * static_cast<std::size_t>(strips::max_rows)) refuse_inner_goal(goals);
  }
  std::vector<GoalPair> pairs;
  for (const Extents first : cells[0]) {
    for (const Extents second : cells[1]) pairs.push_back({first, second});
  }
  return pairs;
}

template <typename Choice, typename Names>
std::vector<Choice> chosen(const Setting& setting, const Names& names) {
  std::vector<Choice> choices;
  for (const std::size_t choice : setting.choices(as_strings(names)))
    choices.push_back(static_cast<Choice>(choice));
  return choices;
}

}  // namespace

std::string obstacle_to_strips(const ZigzagKeys& keys) {
  const Parameters& given = keys.given();
  const auto is_set = [&](std::string_view key, std::string_view usual) {
    return given.has(key) && !keys[key].is(usual);
  };
  for (const Key& key : zigzag_keys()) {
    constexpr std::array understood{"rows",  "cols",    "shape",        "grid",   "stuck",   "goals",
                                    "start", "to_move", "certificates", "preset", "notation"};
    if (std::ranges::count(understood, key.name) == 0 && is_set(key.name, key.fallback))
      return fmt::format("strips are solved without `{}`", key.name);
  }
  return {};
}

std::string obstacle_to_strip(std::int64_t rows, bool upright, zigzag::Grid grid, zigzag::Stuck stuck) {
  const int most = most_strip_rows(grid, upright, stuck);
  if (rows <= most) return {};
  if (stuck == zigzag::Stuck::keep_reachable)
    return "strips are solved with `stuck: draw`, `loses` or `wins`";
  if (most == 0) return fmt::format("strips are not solved on the {} grid", name(grid));
  return fmt::format("a strip of the {} grid with `stuck: {}` has at most {} {}", name(grid), name(stuck),
                     most, upright ? "columns" : "rows");
}

std::vector<zigzag::Grid> grids_of(const ZigzagKeys& keys) {
  return chosen<zigzag::Grid>(keys["grid"], zigzag::grid_names);
}

std::vector<zigzag::Stuck> stuck_rules_of(const ZigzagKeys& keys) {
  return chosen<zigzag::Stuck>(keys["stuck"], zigzag::stuck_names);
}

std::vector<std::array<strips::Goal, 2>> strip_goals(const ZigzagKeys& keys, Extents board, bool upright,
                                                     std::size_t& skipped) {
  const std::size_t along = upright ? 0 : 1;
  std::set<std::array<strips::Goal, 2>> placements;
  for (const Setting& goals : keys["goals"].items()) {
    const auto in_strip = [&](Extents cell) {
      if (cell.at(along) != 0 && cell.at(along) != board.at(along) - 1) refuse_inner_goal(goals);
      return strips::Goal{static_cast<int>(cell.at(1 - along)), cell.at(along) != 0};
    };
    for (const auto& [first, second] : goal_pairs(goals, board, skipped)) {
      if (first != second) placements.insert({in_strip(first), in_strip(second)});
    }
  }
  return {placements.begin(), placements.end()};
}

std::optional<NamedStart> named_start(const Setting& start) {
  if (!start.is_scalar() || start.text().find_first_of("0123456789") != std::string::npos)
    return std::nullopt;
  return static_cast<NamedStart>(start.choice(as_strings(named_starts)));
}

std::vector<std::int64_t> central_places(std::int64_t extent, NamedStart start) {
  if (start == NamedStart::past_center) return {(extent + 1) / 2};
  return extent % 2 == 1 ? std::vector{extent / 2} : std::vector{extent / 2 - 1, extent / 2};
}

}  // namespace gamesweep::jobs
