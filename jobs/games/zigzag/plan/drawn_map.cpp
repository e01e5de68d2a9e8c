#include "jobs/games/zigzag/plan/drawn_map.hpp"

#include <algorithm>
#include <string>

#include "jobs/games/zigzag/plan/board_spec.hpp"
#include "jobs/input/chess_names.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view map_marks = ".#ABCDSabcds12*";

// Such as `01: d3 e4` or `1. d3 e4`.
bool is_move_line(std::string_view line) {
  const std::size_t end = line.find_first_not_of("0123456789");
  if (end == 0 || end == std::string_view::npos) return false;
  if (line[end] == ':') return true;
  const std::vector<std::string> words = split_words(line.substr(end + 1));
  return line[end] == '.' && !words.empty() && parse_chess_name(words.front());
}

// `# my map` is a remark, while `# . x .` is a row with a slip in it.
bool is_remark(std::string_view line) {
  return line.starts_with("# ") && std::ranges::any_of(split_words(line), [](const std::string& word) {
           return std::ranges::count_if(word, is_letter) > 1 &&
                  word.find_first_not_of(map_marks) != std::string::npos;
         });
}

struct MapLines {
  std::vector<std::string_view> rows;
  std::vector<std::string_view> moves;
  std::size_t gaps = 0;  // Empty lines between two rows.
};

MapLines map_lines(std::string_view text) {
  MapLines lines;
  for (std::size_t from = 0, after_row = 0; from < text.size();) {
    if (from == 0 || text[from - 1] == '\n') {
      const std::size_t length = std::min(text.find('\n', from), text.size()) - from;
      if (is_remark(trimmed(text.substr(from, length)))) {
        from += length + 1;
        after_row = from - 1;
        continue;
      }
    }
    const std::size_t to = std::min(text.find_first_of("\n/", from), text.size());
    const std::string_view line = trimmed(text.substr(from, to - from));
    if (!line.empty() && (!lines.moves.empty() || is_move_line(line))) {
      lines.moves.push_back(line);
    } else if (!line.empty()) {
      if (!lines.rows.empty() && std::ranges::count(text.substr(after_row, from - after_row), '\n') > 1)
        ++lines.gaps;
      lines.rows.push_back(line);
      after_row = to;
    }
    from = to + 1;
  }
  return lines;
}

// The marks of one row. Uneven gaps are refused, since they were probably meant as holes.
std::string row_marks(std::string_view row, const std::string& where, const Setting& source) {
  std::string marks;
  std::size_t first_gap = 0;
  std::size_t gap = 0;
  for (const char mark : row) {
    if (mark == ' ' || mark == '\t') {
      ++gap;
      continue;
    }
    if (map_marks.find(mark) == std::string_view::npos) {
      source.fail(where + " is " + cited(row) +
                  ": draw a cell as `.`, a hole as `#`, goals as `A` to `D` and a start as `S`");
    }
    if (marks.size() == 1) first_gap = gap;
    if (gap != first_gap) source.fail(where + " has uneven gaps: draw a hole as `#`");
    marks += mark == '1' ? 'a' : mark == '2' ? 'b' : mark;
    gap = 0;
  }
  return lower_case(marks);
}

std::string marks_of_rows(const std::vector<std::string_view>& lines, bool from_below,
                          const Setting& source) {
  std::vector<std::string> rows;
  for (const std::string_view line : lines) {
    const std::string where = "row " + std::to_string(rows.size()) + " of the map";
    rows.push_back(row_marks(line, where, source));
    if (rows.back().size() != rows.front().size()) {
      source.fail(where + " has " + std::to_string(rows.back().size()) + " cells and row 0 has " +
                  std::to_string(rows.front().size()) + ": fill it up with `#`");
    }
    if (rows.size() * rows.front().size() > max_board_cells)
      source.fail("a board has at most " + std::to_string(max_board_cells) + " cells");
  }
  if (from_below) std::ranges::reverse(rows);
  std::string marks;
  for (const std::string& row : rows) marks += row;
  return marks;
}

std::vector<zigzag::Cell> cells_marked(const std::string& marks, char mark) {
  std::vector<zigzag::Cell> cells;
  for (std::size_t number = 0; number < marks.size(); ++number) {
    if (marks[number] == mark) cells.push_back(zigzag::cell_at(number));
  }
  return cells;
}

std::vector<zigzag::Cell> marked_goals(const std::string& marks, const Setting& source) {
  const std::string perhaps_over =
      marks.find('*') == std::string::npos ? "" : "; if the token stands in a goal, the game is over";
  std::vector<zigzag::Cell> goals;
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    const std::vector<zigzag::Cell> cells = cells_marked(marks, letter);
    if (cells.size() > 1 || (!cells.empty() && goals.size() != static_cast<std::size_t>(letter - 'a'))) {
      source.fail("the map must mark each goal once, from `A` or `1` on" + perhaps_over);
    }
    goals.insert(goals.end(), cells.begin(), cells.end());
  }
  if (goals.size() == 1) source.fail("the map marks goal `A` but not goal `B`" + perhaps_over);
  return goals;
}

std::vector<std::string> move_names(const std::vector<std::string_view>& lines, const Setting& source) {
  std::vector<std::string> names;
  for (std::size_t round = 0; round < lines.size(); ++round) {
    const std::string_view line = lines[round];
    if (!is_move_line(line)) source.fail(cited(line) + " is not a line of moves such as `01: d3 e4`");
    const std::size_t mark = line.find_first_of(":.");
    const std::vector<std::string> words = split_words(line.substr(mark + 1));
    if (split_numbers(line.substr(0, mark), ',') != std::vector{static_cast<int>(round + 1)})
      source.fail(cited(line) + " should have the number " + std::to_string(round + 1));
    if (words.size() > 2 || (words.size() < 2 && round + 1 < lines.size()))
      source.fail(cited(line) + " should have one move of each player");
    names.insert(names.end(), words.begin(), words.end());
  }
  return names;
}

// Each move is drawn as visited, and the last as the token. They become cells again, for the path to take.
std::vector<zigzag::Cell> take_back(const std::vector<std::string>& names, const zigzag::Shape& shape,
                                    std::string& marks, const Setting& source) {
  std::vector<zigzag::Cell> moves;
  for (const std::string& name : names) {
    const std::optional<ChessSquare> square = parse_chess_name(name);
    if (!square || square->row >= shape[0] || square->col >= shape[1])
      source.fail("the move " + cited(name) + " is not a cell of the map");
    const auto number = static_cast<std::size_t>(square->row * shape[1] + square->col);
    if (std::ranges::count(moves, zigzag::cell_at(number)) > 0)
      source.fail("the moves enter " + cited(name) + " twice");
    const std::string_view expected = moves.size() + 1 == names.size() ? "*" : "#";
    if (marks[number] != expected.front()) {
      source.fail("the moves do not fit the drawing: " + cited(name) +
                  ", counted from the bottom row, should be " + cited(expected));
    }
    marks[number] = '.';
    moves.push_back(zigzag::cell_at(number));
  }
  return moves;
}

bool has_only(std::string_view text, std::string_view marks) {
  return text.find_first_not_of(std::string(marks) + " \t\n/") == std::string_view::npos;
}

}  // namespace

bool is_drawn_map(std::string_view text) {
  std::string drawing;
  for (const std::string_view row : map_lines(text).rows) drawing += row;
  if (!has_only(drawing, map_marks)) return false;
  if (drawing.find_first_of("12*") == std::string::npos)
    return drawing.find_first_of(".Ss") != std::string::npos;
  // Edge lists have digits too, but not these two once each, among dots.
  return drawing.find_first_of(".#") != std::string::npos &&
         (drawing.find('*') != std::string::npos ||
          (std::ranges::count(drawing, '1') == 1 && std::ranges::count(drawing, '2') == 1 &&
           drawing.find_first_of("ABab") == std::string::npos));
}

DrawnMap read_drawn_map(std::string_view text, bool from_below, const Setting& source) {
  const MapLines lines = map_lines(text);
  if (lines.rows.empty()) source.fail("the map is empty");
  if (lines.gaps > 0 && lines.gaps + 1 < lines.rows.size())
    source.warn("the rows on both sides of an empty line are read as one map; give two maps as a list");
  DrawnMap map{.from_below = from_below || !lines.moves.empty()};
  std::string marks = marks_of_rows(lines.rows, map.from_below, source);
  map.shape = {static_cast<int>(lines.rows.size()), static_cast<int>(marks.size() / lines.rows.size())};
  map.goals = marked_goals(marks, source);
  const auto tokens = std::ranges::count(marks, '*');
  map.has_token = tokens > 0;
  map.moves = take_back(move_names(lines.moves, source), map.shape, marks, source);
  if (tokens > 1) source.fail("the map has several tokens `*`; mark starts to compare as `S`");
  if (map.has_token && map.moves.empty() && marks.find('s') != std::string::npos)
    source.fail("the map has both a token `*` and a start `S`: draw a visited cell as `#`");
  std::ranges::replace(marks, '*', 's');
  map.holes = cells_marked(marks, '#');
  map.starts = cells_marked(marks, 's');
  return map;
}

void check_map_survived_yaml(const Setting& source) {
  const std::string cure = ". Write `board: |` with one row on each line below it";
  for (const std::string& comment : source.layout().comments) {
    if (has_only(comment, map_marks) && comment.find_first_of("./S*") != std::string::npos)
      source.fail("YAML takes " + cited(comment) + " for a comment, not for a part of the map" + cure);
  }
  if (source.layout().folded && map_lines(source.text()).rows.size() == 1)
    source.fail("YAML joins these lines into one row, since `|` is missing" + cure);
}

}  // namespace gamesweep::jobs
