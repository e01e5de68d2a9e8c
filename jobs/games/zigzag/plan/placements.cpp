#include "jobs/games/zigzag/plan/placements.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "jobs/boards/named_cells.hpp"
#include "jobs/games/zigzag/plan/methods.hpp"

namespace gamesweep::jobs {
namespace {

using SiteChoices = std::vector<std::vector<Site>>;

const std::vector<std::string> player_keys{"a", "b", "c", "d"};

template <typename Item>
std::vector<Item> sorted_set(std::vector<Item> items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

std::vector<Coordinates> central_points(const Extents& extents, NamedStart start) {
  std::vector<Coordinates> points(1);
  for (const std::int64_t extent : extents) {
    const std::vector<std::int64_t> places = central_places(extent, start);
    for (Coordinates& point : std::exchange(points, {})) {
      for (const std::int64_t place : places) points.emplace_back(point).push_back(place);
    }
  }
  return points;
}

[[noreturn]] void refuse_inner_goal(const Setting& goals) {
  goals.fail("on a board too long to search, each goal must lie in one of its two short sides");
}

// Top left and bottom right, then top right and bottom left. `same-row` takes the first and the third.
SiteChoices corner_goals(const BoardSpec& board, bool same_row, std::size_t players, Skips& skips) {
  const std::size_t last = board.size() - 1;
  std::size_t third = last;
  if (board.extents().size() > 1) {
    const std::size_t row = board.size() / static_cast<std::size_t>(board.extents()[0]);
    third = row - row / static_cast<std::size_t>(board.extents()[1]);
  }
  const std::array corners{std::size_t{0}, same_row ? third : last, third, last - third};
  SiteChoices choices;
  for (const std::size_t corner : std::span(corners).first(players))
    choices.push_back(sites_at({board.point_of(Site{corner})}, board, "goal", skips));
  return choices;
}

// Every way to give the players different cells.
std::vector<GoalSites> placements_of(const SiteChoices& choices) {
  std::vector<GoalSites> placements(1);
  for (std::size_t player = 0; player < choices.size(); ++player) {
    for (GoalSites goals : std::exchange(placements, {})) {
      for (const Site cell : choices[player]) {
        goals.at(player) = cell;
        if (std::ranges::find(goals, cell) == &goals[player]) placements.push_back(goals);
      }
    }
  }
  return placements;
}

}  // namespace

std::optional<NamedStart> named_start(const Setting& start) {
  if (!start.is_scalar() || std::ranges::any_of(start.text(), is_digit) ||
      lower_case(start.text()).find("last") != std::string::npos)
    return std::nullopt;
  return static_cast<NamedStart>(start.choice(as_strings(named_starts)));
}

std::vector<std::int64_t> central_places(std::int64_t extent, NamedStart start) {
  if (start == NamedStart::past_center) return {(extent + 1) / 2};
  return extent % 2 == 1 ? std::vector{extent / 2} : std::vector{extent / 2 - 1, extent / 2};
}

Placements::Placements(const Parameters& keys, std::size_t players)
    : keys_(keys), players_(players), start_(keys["start"]), states_start_(keys.has("start")) {
  if (start_.is_scalar()) start_name_ = find_name(start_.text(), as_strings(named_starts));
  for (const Setting& goals : keys["goals"].items()) {
    if (goals.is_list() || goals.is_integer() || (goals.is_scalar() && goals.has_chess_names()))
      goals.fail("say whose goal is whose: `{a: [0, 0], b: [2, 2]}`");
    const GoalKind kind = goals.is_map()
                              ? GoalKind::listed
                              : static_cast<GoalKind>(goals.choice({"diagonal", "same-row", "all"}));
    if (kind == GoalKind::same_row && players > 2) goals.fail("`same-row` has only two goals");
    if (kind == GoalKind::listed) {
      goals.allow_only(player_keys);
      if (const std::size_t count = goals.entries().size(); count > players)
        goals.fail("there are more goals than players: add `players: " + std::to_string(count) + '`');
    }
    goals_.push_back({goals, kind});
  }
}

bool Placements::has_all_starts(const BoardSpec& board) const {
  if (!states_start_) return board.is_graph();
  return start_name_ == static_cast<std::size_t>(NamedStart::all) && !board.is_endless();
}

SiteChoices Placements::choices_of(const Goals& goals, const BoardSpec& board, bool in_ends,
                                   Skips& skips) const {
  if (goals.kind == GoalKind::diagonal || goals.kind == GoalKind::same_row) {
    if (board.is_graph())
      goals.setting.fail("a graph has no corners: give `goals: {a: VERTEX, b: VERTEX}` or `goals: all`");
    return corner_goals(board, goals.kind == GoalKind::same_row, players_, skips);
  }
  Choices choices;
  for (const std::string& player : std::span(player_keys).first(players_)) {
    const Setting cells = goals.kind == GoalKind::all ? goals.setting : goals.setting.at(player);
    if (in_ends && cells.is("all")) refuse_inner_goal(cells);
    choices.push_back(cells.is("all") ? every_site(board) : sites_named(cells, board, "goal", skips));
    if (in_ends && !std::ranges::all_of(choices.back(), [&](Site goal) { return is_in_an_end(board, goal); }))
      refuse_inner_goal(goals.setting);
  }
  return choices;
}

std::vector<SiteChoices> Placements::goal_choices(const MarkedBoard& board, bool in_ends,
                                                  Skips& skips) const {
  std::vector<Choices> products;
  if (board.marks().goals.empty() || keys_.has("goals")) {
    for (const Goals& goals : goals_) products.push_back(choices_of(goals, *board.spec, in_ends, skips));
    return products;
  }
  if (board.marks().goals.size() != players_) {
    keys_["board"].fail("the map has " + std::to_string(board.marks().goals.size()) + " goals for " +
                        std::to_string(players_) + " players: set `players`");
  }
  products.emplace_back();
  for (const zigzag::Cell goal : board.marks().goals) {
    if (in_ends && !is_in_an_end(*board.spec, site_of(goal))) refuse_inner_goal(keys_["board"]);
    products.back().push_back({site_of(goal)});
  }
  return products;
}

std::size_t Placements::count(const MarkedBoard& board, bool in_ends) const {
  Skips off_board;
  std::size_t goals = 0;
  for (const Choices& choices : goal_choices(board, in_ends, off_board)) {
    std::vector<std::size_t> factors;
    factors.reserve(players_);
    for (const std::vector<Site>& sites : choices) factors.push_back(std::max<std::size_t>(sites.size(), 1));
    goals = keys_.count_jobs({goals + keys_.count_jobs(factors)});
  }
  const bool all = has_all_starts(*board.spec);
  const std::size_t listed = all ? 0 : starts_on(board, off_board).size();
  // Listed cells are looked up on every board, so a long list is refused before the second board.
  keys_.count_jobs({listed + off_board.count, board.among});
  return keys_.count_jobs({goals, all ? board.spec->size() : std::max<std::size_t>(listed, 1)});
}

std::vector<GoalSites> Placements::goals_on(const MarkedBoard& board, Skips& skips) const {
  std::vector<GoalSites> found;
  for (const Choices& choices : goal_choices(board, false, skips)) {
    if (std::ranges::any_of(choices, &std::vector<Site>::empty)) continue;
    const std::vector<GoalSites> placements = placements_of(choices);
    found.insert(found.end(), placements.begin(), placements.end());
    if (placements.empty())
      skips.add([&] { return "two goals are the same cell of " + board.spec->phrase(); });
  }
  return sorted_set(std::move(found));
}

std::vector<Site> Placements::starts_on(const MarkedBoard& board, Skips& skips) const {
  const BoardSpec& spec = *board.spec;
  if (has_all_starts(spec)) return every_site(spec);
  if (!board.marks().starts.empty() && !states_start_) {
    std::vector<Site> marked(board.marks().starts.size());
    std::ranges::transform(board.marks().starts, marked.begin(), site_of);
    return marked;
  }
  std::optional<NamedStart> named;  // On a graph, any other word is a vertex.
  if (!spec.is_graph()) named = start_name_ ? static_cast<NamedStart>(*start_name_) : named_start(start_);
  if (named) {
    if (!spec.is_endless())
      return sorted_set(sites_at(central_points(spec.extents(), *named), spec, "start", skips));
    if (named != NamedStart::past_center || spec.extents()[0] > 1) return {Site{spec.size()}};
    skips.add([] { return "one row has no cell past its centre"; });
    return {};
  }
  std::vector<Site> listed = sorted_set(sites_named(start_, spec, "start", skips));
  if (spec.is_endless() &&
      std::ranges::any_of(listed, [&](Site start) { return spec.coordinate(start, 1) >= max_board_side; }))
    start_.fail("with `cols: all`, a start is counted from the first column, and lies in the first 10^18");
  return listed;
}

}  // namespace gamesweep::jobs
