#include "jobs/games/zigzag/plan/placements.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "jobs/input/chess_names.hpp"

namespace gamesweep::jobs {
namespace {

using zigzag::Cell;
using zigzag::cell_at;
using CellChoices = std::vector<std::vector<Cell>>;  // For each player.

const std::vector<std::string> player_keys{"a", "b", "c", "d"};

template <typename Item>
std::vector<Item> sorted_set(std::vector<Item> items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

std::string point_text(const Coordinates& point) {
  std::string text;
  for (const std::int64_t value : point) text += (text.empty() ? "" : ",") + std::to_string(value);
  return text;
}

// As the user wrote it, for the message about a point that is not on the board.
std::string typed_point(const Coordinates& point, const BoardSpec& board) {
  return board.is_chess() && point.size() == 2 ? chess_name({point[0], point[1]}) : point_text(point);
}

// Leaves out those that are not on the board.
std::vector<Cell> find_cells(const std::vector<std::string>& texts, const BoardSpec& board,
                             std::string_view role, Skips& skips) {
  std::vector<Cell> cells;
  for (const std::string& text : texts) {
    if (const std::optional<Cell> cell = board.parse_cell(text)) {
      cells.push_back(*cell);
    } else {
      skips.add(
          [&] { return std::string(role) + ' ' + cited(text) + " is not a cell of " + board_phrase(board); });
    }
  }
  return cells;
}

std::vector<std::string> cell_texts(const Setting& setting, const BoardSpec& board) {
  std::vector<std::string> texts;
  if (!board.is_graph()) {
    for (const Coordinates& point : setting.cells()) texts.push_back(typed_point(point, board));
  } else if (setting.is_scalar() && board.parse_cell(setting.text())) {
    texts.push_back(setting.text());
  } else {
    for (const Setting& item : setting.items()) texts.push_back(item.text());
  }
  return texts;
}

std::vector<Cell> every_cell(const BoardSpec& board) {
  std::vector<Cell> cells;
  for (std::size_t number = 0; number < board.size(); ++number) {
    if (!board.is_hole(cell_at(number))) cells.push_back(cell_at(number));
  }
  return cells;
}

// With `past`, the one cell that follows the middle along each axis.
std::vector<std::string> central_texts(const zigzag::Shape& shape, bool past) {
  std::vector<Coordinates> points(1);
  for (const int extent : shape) {
    const std::size_t count = points.size();
    for (std::size_t place = 0; place < count; ++place) {
      points[place].push_back(past ? (extent + 1) / 2 : (extent - 1) / 2);
      if (past || extent % 2 == 1) continue;
      points.push_back(points[place]);
      ++points.back().back();
    }
  }
  std::vector<std::string> texts(points.size());
  std::ranges::transform(points, texts.begin(), point_text);
  return texts;
}

// Top left and bottom right, then top right and bottom left. `same-row` takes the first and the third.
CellChoices corner_goals(const Setting& goals, const BoardSpec& board, std::size_t players, Skips& skips) {
  const bool same_row = goals.choice({"diagonal", "same-row", "all"}) == 1;
  if (board.is_graph())
    goals.fail("a graph has no corners: give `goals: {a: VERTEX, b: VERTEX}` or `goals: all`");
  if (same_row && players > 2) goals.fail("`same-row` has only two goals");
  const zigzag::Shape& shape = board.lattice().shape;
  zigzag::Coordinates top_right(shape.size());
  const std::size_t across = std::min<std::size_t>(1, shape.size() - 1);
  top_right[across] = shape[across] - 1;
  const std::size_t last = board.size() - 1;
  const std::size_t third = index(cell_at(shape, top_right));
  const std::array corners{std::size_t{0}, same_row ? third : last, third, last - third};
  CellChoices choices;
  for (const std::size_t corner : std::span(corners).first(players)) {
    choices.push_back(find_cells({board.cell_text(cell_at(corner))}, board, "goal", skips));
  }
  return choices;
}

CellChoices goal_choices(const Setting& goals, const BoardSpec& board, std::size_t players, Skips& skips) {
  if (goals.is("all")) return CellChoices(players, every_cell(board));
  if (goals.is_list() || goals.is_integer() || (goals.is_scalar() && goals.has_chess_names()))
    goals.fail("say whose goal is whose: `{a: [0, 0], b: [2, 2]}`");
  if (!goals.is_map()) return corner_goals(goals, board, players, skips);
  goals.allow_only(player_keys);
  if (goals.entries().size() > players) {
    goals.fail("there are more goals than players: add `players: " + std::to_string(goals.entries().size()) +
               '`');
  }
  CellChoices choices;
  for (const std::string& player : std::span(player_keys).first(players)) {
    const Setting cells = goals.at(player);
    choices.push_back(cells.is("all") ? every_cell(board)
                                      : find_cells(cell_texts(cells, board), board, "goal", skips));
  }
  return choices;
}

// Each is a product of choices.
std::vector<CellChoices> goal_products(const ZigzagKeys& keys, const GivenBoard& board, std::size_t players,
                                       Skips& skips) {
  std::vector<CellChoices> products;
  if (board.goals.empty() || keys.given().has("goals")) {
    for (const Setting& goals : keys["goals"].items())
      products.push_back(goal_choices(goals, board.spec, players, skips));
    return products;
  }
  if (board.goals.size() != players) {
    keys["board"].fail("the map has " + std::to_string(board.goals.size()) + " goals for " +
                       std::to_string(players) + " players: set `players`");
  }
  products.emplace_back();
  for (const Cell goal : board.goals) products.back().push_back({goal});
  return products;
}

// Every way to give the players different cells.
std::vector<GoalCells> placements_of(const CellChoices& choices) {
  std::vector<GoalCells> placements(1);
  for (std::size_t player = 0; player < choices.size(); ++player) {
    for (GoalCells goals : std::exchange(placements, {})) {
      for (const Cell cell : choices[player]) {
        goals.at(player) = cell;
        if (std::ranges::find(goals, cell) == &goals[player]) placements.push_back(goals);
      }
    }
  }
  return placements;
}

}  // namespace

std::string board_phrase(const BoardSpec& board) {
  return board.is_graph() ? "the graph" : "the " + board.shape_text() + " board";
}

bool sweeps_all_starts(const ZigzagKeys& keys, const GivenBoard& board) {
  return keys.given().has("start") ? keys["start"].is("all") : board.spec.is_graph();
}

std::size_t count_placements(const ZigzagKeys& keys, const GivenBoard& board, std::size_t players) {
  const Parameters& given = keys.given();
  Skips off_board;
  std::size_t goals = 0;
  for (const CellChoices& choices : goal_products(keys, board, players, off_board)) {
    std::vector<std::size_t> factors;
    factors.reserve(players);
    for (const std::vector<Cell>& cells : choices) factors.push_back(std::max<std::size_t>(cells.size(), 1));
    goals = given.count_jobs({goals + given.count_jobs(factors)});
  }
  const bool all = sweeps_all_starts(keys, board);
  const std::size_t listed = all ? 0 : starts_on(keys, board, off_board).size();
  // Listed cells are looked up on every board, so a long list is refused before the second board.
  given.count_jobs({listed + off_board.count, board.among});
  return given.count_jobs({goals, all ? board.spec.size() : std::max<std::size_t>(listed, 1)});
}

std::vector<GoalCells> goals_on(const ZigzagKeys& keys, const GivenBoard& board, std::size_t players,
                                Skips& skips) {
  std::vector<GoalCells> found;
  for (const CellChoices& choices : goal_products(keys, board, players, skips)) {
    if (std::ranges::any_of(choices, &std::vector<Cell>::empty)) continue;
    const std::vector<GoalCells> placements = placements_of(choices);
    found.insert(found.end(), placements.begin(), placements.end());
    if (placements.empty()) {
      skips.add([&] { return "two goals are the same cell of " + board_phrase(board.spec); });
    }
  }
  return sorted_set(std::move(found));
}

std::vector<Cell> starts_on(const ZigzagKeys& keys, const GivenBoard& board, Skips& skips) {
  if (sweeps_all_starts(keys, board)) return every_cell(board.spec);
  if (!board.starts.empty() && !keys.given().has("start")) return board.starts;
  const Setting start = keys["start"];
  const bool named = !board.spec.is_graph() && start.is_scalar() &&
                     start.text().find_first_of("0123456789") == std::string::npos;
  const std::vector<std::string> texts =
      named ? central_texts(board.spec.lattice().shape, start.choice({"center", "past-center", "all"}) == 1)
            : cell_texts(start, board.spec);
  return sorted_set(find_cells(texts, board.spec, "start", skips));
}

std::optional<std::vector<Cell>> path_on(const ZigzagKeys& keys, const GivenBoard& given, Skips& skips) {
  if (!keys.given().has("path")) return given.moves;
  const BoardSpec& board = given.spec;
  const Setting path = keys["path"];
  std::vector<std::string> texts;
  if (path.is_scalar()) {
    std::string text = path.text();
    if (!board.is_graph() && path.has_chess_names())
      std::ranges::replace_if(text, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
    texts = split_words(text);
  } else if (board.lattice().shape.size() > 1 && path.items().front().is_integer()) {
    texts = {point_text(path.cell())};
  } else {
    for (const Setting& step : path.items())
      texts.push_back(board.is_graph() ? step.text() : typed_point(step.cell(), board));
  }
  std::vector<Cell> cells = find_cells(texts, board, "the move to", skips);
  if (cells.size() != texts.size()) return std::nullopt;
  cells.insert(cells.begin(), given.moves.begin(), given.moves.end());
  return cells;
}

}  // namespace gamesweep::jobs
