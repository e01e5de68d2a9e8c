#include "jobs/games/zigzag/plan/marked_board.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>

#include "jobs/input/chess_names.hpp"
#include "solver/zigzag/strips/strip.hpp"

namespace gamesweep::jobs {
namespace {

bool is_zigzag_map(std::string_view drawing) {
  if (drawing.find_first_of("12*") == std::string::npos)
    return drawing.find_first_of(".Ss") != std::string::npos;
  // Edge lists have digits too, but not these two once each, among dots.
  return drawing.find_first_of(".#") != std::string::npos &&
         (drawing.find('*') != std::string::npos ||
          (std::ranges::count(drawing, '1') == 1 && std::ranges::count(drawing, '2') == 1 &&
           drawing.find_first_of("ABab") == std::string::npos));
}

std::vector<zigzag::Cell> marked_goals(const DrawnMap& map) {
  const std::string perhaps_over =
      map.marks.find('*') == std::string::npos ? "" : "; if the token stands in a goal, the game is over";
  std::vector<zigzag::Cell> goals;
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    const std::vector<zigzag::Cell> cells = map.cells_marked(letter);
    if (cells.size() > 1 || (!cells.empty() && goals.size() != static_cast<std::size_t>(letter - 'a'))) {
      map.source.fail("the map must mark each goal once, from `A` or `1` on" + perhaps_over);
    }
    goals.insert(goals.end(), cells.begin(), cells.end());
  }
  if (goals.size() == 1) map.source.fail("the map marks goal `A` but not goal `B`" + perhaps_over);
  return goals;
}

// Each move is drawn as visited, and the last as the token. They become cells again, for the path to take.
std::vector<zigzag::Cell> take_back(DrawnMap& map) {
  std::vector<zigzag::Cell> moves;
  for (const std::string& name : map.moves) {
    const std::optional<ChessSquare> square = parse_chess_name(name);
    if (!square || square->row >= map.shape[0] || square->col >= map.shape[1])
      map.source.fail("the move " + cited(name) + " is not a cell of the map");
    const auto number = static_cast<std::size_t>(square->row * map.shape[1] + square->col);
    if (std::ranges::count(moves, zigzag::cell_at(number)) > 0)
      map.source.fail("the moves enter " + cited(name) + " twice");
    const std::string_view expected = moves.size() + 1 == map.moves.size() ? "*" : "#";
    if (map.marks[number] != expected.front()) {
      map.source.fail("the moves do not fit the drawing: " + cited(name) +
                      ", counted from the bottom row, should be " + cited(expected));
    }
    map.marks[number] = '.';
    moves.push_back(zigzag::cell_at(number));
  }
  return moves;
}

// A saved game draws its start like any visited cell. Each `#` beside the first move leads to the same
// position, so the most central is taken.
zigzag::Cell take_start(zigzag::Lattice& lattice, zigzag::Cell first_move, const Setting& source) {
  std::vector<zigzag::Cell> beside =
      make_lattice(lattice.shape, lattice.grid, {}, lattice.wrap).neighbours(first_move);
  std::erase_if(beside, [&](zigzag::Cell cell) { return !std::ranges::binary_search(lattice.holes, cell); });
  if (beside.empty()) {
    source.fail(
        "on the " + std::string(name(lattice.grid)) +
        " grid, no `#` is left beside the first move for the game to have started on. For Rastros, add "
        "`grid: king` and `stuck: loses`");
  }
  const zigzag::Cell start = std::ranges::min(beside, {}, [&](zigzag::Cell cell) {
    const zigzag::Coordinates point = coordinates(lattice.shape, cell);
    return std::abs(2 * point[0] - lattice.shape[0]) + std::abs(2 * point[1] - lattice.shape[1]);
  });
  std::erase(lattice.holes, start);
  return start;
}

MarkedBoard read_marks(DrawnMap map, const BoardSpec& drawn, const Parameters& keys) {
  std::ranges::replace(map.marks, '1', 'a');
  std::ranges::replace(map.marks, '2', 'b');
  const auto tokens = std::ranges::count(map.marks, '*');
  MapMarks marks{.goals = marked_goals(map), .moves = take_back(map), .has_token = tokens > 0};
  if (tokens > 1) map.source.fail("the map has several tokens `*`; mark starts to compare as `S`");
  if (marks.has_token && marks.moves.empty() && map.marks.find('s') != std::string::npos)
    map.source.fail("the map has both a token `*` and a start `S`: draw a visited cell as `#`");
  if (!marks.moves.empty() && keys.has("start"))
    keys["start"].fail("the saved game's moves say where it started: leave this out");
  std::ranges::replace(map.marks, '*', 's');
  marks.starts = map.cells_marked('s');
  zigzag::Lattice lattice{map.shape, drawn.grid(), map.cells_marked('#'), drawn.wrap()};
  if (!marks.moves.empty() && marks.starts.empty())
    marks.starts = {take_start(lattice, marks.moves.front(), map.source)};
  return {.spec = std::make_shared<const BoardSpec>(std::move(lattice), drawn.notation()),
          .drawn = std::make_shared<const MapMarks>(std::move(marks))};
}

}  // namespace

void read_marked_boards(const Parameters& keys, Skips& skips, const std::function<void(MarkedBoard)>& visit) {
  static_assert(max_board_side == zigzag::strips::max_length);
  const BoardSyntax syntax{.legend = {.marks = "ABCDS12*",
                                      .meaning = "goals as `A` to `D` and a start as `S`",
                                      .telltales = "S*",
                                      .has_moves = true,
                                      .is_map = is_zigzag_map},
                           .cell_keys = {"start", "path", "goals"},
                           .strip_rows = zigzag::strips::max_rows};
  read_boards(keys, syntax, skips, [&](GivenBoard given) {
    visit(given.map ? read_marks(*given.map, given.spec, keys)
                    : MarkedBoard{std::make_shared<const BoardSpec>(std::move(given.spec)), given.among});
  });
}

}  // namespace gamesweep::jobs
