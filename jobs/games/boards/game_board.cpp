#include "jobs/games/boards/game_board.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

#include "jobs/boards/board_figure.hpp"
#include "jobs/input/lists.hpp"

namespace gamesweep::jobs {
namespace {

std::vector<boards::Cell> cells_with(std::string_view marks, char mark) {
  std::vector<boards::Cell> cells;
  for (std::size_t cell = 0; cell < marks.size(); ++cell) {
    if (marks[cell] == mark) cells.push_back(boards::cell_at(cell));
  }
  return cells;
}

// As in `(0, 0)-(0, 1)`, where a space may also lie within a cell's name.
std::optional<std::vector<boards::Cell>> bracketed_cells(const BoardSpec& board, std::string_view typed) {
  std::vector<boards::Cell> cells;
  for (const std::string_view piece : split_outside_brackets(typed, '-')) {
    for (const std::string_view word : split_outside_brackets(piece, ' ')) {
      if (word.empty()) continue;
      const std::optional<boards::Cell> cell = board.parse_cell(word);
      if (!cell) return std::nullopt;
      cells.push_back(*cell);
    }
  }
  return cells;
}

}  // namespace

GameBoard::GameBoard(GivenBoard given, Effect effect) : spec_(std::move(given.spec)), effect_(effect) {
  if (!given.map || given.map->marks.find_first_of("lr") == std::string::npos) return;
  if (effect != Effect::colours)
    given.map->source.fail("only Col and Snort have the colours `L` and `R`: draw a taken cell as `#`");
  colours_ = given.map->marks;
  std::ranges::replace(colours_, 'l', 'L');
  std::ranges::replace(colours_, 'r', 'R');
  spec_ = BoardSpec(spec_.lattice(), spec_.notation(), colours_);
}

placement::Field GameBoard::field() const {
  placement::Field field =
      spec_.is_graph() ? placement::Field(spec_.board()) : placement::Field(spec_.lattice());
  field.coloured = {cells_with(colours_, 'L'), cells_with(colours_, 'R')};
  return field;
}

std::string GameBoard::move_name(const std::vector<boards::Cell>& cells) const {
  std::ostringstream name;
  for (const boards::Cell cell : cells) {
    if (cell != cells.front()) name << '-';
    const std::string text = spec_.cell_text(cell);
    if (cells.size() > 1 && text.find('-') != std::string::npos) {
      name << std::quoted(text);
    } else {
      name << spec_.word(cell);
    }
  }
  return name.str();
}

std::vector<boards::Cell> GameBoard::typed_cells(std::string_view typed) const {
  if (const std::optional<boards::Cell> cell = spec_.parse_cell(typed)) return {*cell};
  std::optional<std::vector<boards::Cell>> cells = spec_.parse_line(typed);
  if (!cells) {
    std::string words(typed);
    std::ranges::replace(words, '-', ' ');
    cells = spec_.parse_line(words);
  }
  if (!cells) cells = bracketed_cells(spec_, typed);
  if (!cells) return {};
  std::ranges::sort(*cells);
  return *std::move(cells);
}

std::string GameBoard::marks(const std::vector<placement::Placement>& played) const {
  std::string marks = colours_.empty() ? std::string(spec_.size(), '.') : colours_;
  for (const boards::Cell hole : spec_.holes()) marks[index(hole)] = '#';
  const boards::Board graph = effect_ == Effect::takes_neighbours ? spec_.board() : boards::Board();
  for (const placement::Placement& move : played) {
    const char colour = move.owner == placement::Owner::left ? 'L' : 'R';
    for (const boards::Cell cell : move.cells) marks[index(cell)] = effect_ == Effect::colours ? colour : '#';
    if (effect_ != Effect::takes_neighbours) continue;
    for (const boards::Cell neighbour : graph.neighbours(move.cells[0])) marks[index(neighbour)] = '#';
  }
  return marks;
}

std::string GameBoard::text(const std::vector<placement::Placement>& played) const {
  const std::string now = marks(played);
  // Without the quotes, the end of a sentence would look like one more cell.
  if (!spec_.is_graph())
    return '"' + slashed_rows(now, static_cast<std::size_t>(spec_.extents().back())) + '"';
  std::string text = "free {" + spec_.line_text(cells_with(now, '.')) + '}';
  for (const char colour : {'L', 'R'}) {
    if (now.find(colour) != std::string::npos)
      text += std::string(" ") + colour + " {" + spec_.line_text(cells_with(now, colour)) + '}';
  }
  return text;
}

BoardFigure GameBoard::figure(const std::vector<placement::Placement>& played) const {
  BoardFigure figure = board_figure(spec_);
  const std::string now = marks(played);
  for (std::size_t cell = 0; cell < now.size(); ++cell) {
    if (now[cell] == '.' || figure.marks[cell] == Mark::hole) continue;
    figure.marks[cell] = now[cell] == '#'   ? Mark::taken
                         : now[cell] == 'L' ? Mark::left_colour
                                            : Mark::right_colour;
  }
  return figure;
}

}  // namespace gamesweep::jobs
