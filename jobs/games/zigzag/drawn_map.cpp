#include "jobs/games/zigzag/drawn_map.hpp"

#include <algorithm>
#include <string>

#include "jobs/games/zigzag/board_spec.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view map_marks = ".#ABCDSabcds";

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
    marks += mark;
    gap = 0;
  }
  return lower_case(marks);
}

std::vector<zigzag::Cell> cells_marked(const std::string& marks, char mark) {
  std::vector<zigzag::Cell> cells;
  for (std::size_t number = 0; number < marks.size(); ++number) {
    if (marks[number] == mark) cells.push_back(zigzag::cell_at(number));
  }
  return cells;
}

std::vector<zigzag::Cell> marked_goals(const std::string& marks, const Setting& source) {
  std::vector<zigzag::Cell> goals;
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    const std::vector<zigzag::Cell> cells = cells_marked(marks, letter);
    if (cells.size() > 1 || (!cells.empty() && goals.size() != static_cast<std::size_t>(letter - 'a'))) {
      source.fail("the map must mark each goal once, from `A` on");
    }
    goals.insert(goals.end(), cells.begin(), cells.end());
  }
  if (goals.size() == 1) source.fail("the map marks goal `A` but not goal `B`");
  return goals;
}

}  // namespace

bool is_drawn_map(std::string_view text) {
  return text.find_first_not_of(std::string(map_marks) + " \t\n/") == std::string_view::npos &&
         text.find_first_of(".Ss") != std::string_view::npos;
}

DrawnMap read_drawn_map(std::string_view text, const Setting& source) {
  std::string marks;
  std::size_t rows = 0;
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t to = std::min(text.find_first_of("\n/", from), text.size());
    const std::string where = "row " + std::to_string(rows) + " of the map";
    const std::string row = row_marks(trimmed(text.substr(from, to - from)), where, source);
    from = to + 1;
    if (row.empty()) continue;
    if (rows != 0 && row.size() != marks.size() / rows) {
      source.fail(where + " has " + std::to_string(row.size()) + " cells and row 0 has " +
                  std::to_string(marks.size() / rows) + ": fill it up with `#`");
    }
    marks += row;
    ++rows;
    if (marks.size() > max_board_cells)
      source.fail("a board has at most " + std::to_string(max_board_cells) + " cells");
  }
  if (rows == 0) source.fail("the map is empty");
  return {{static_cast<int>(rows), static_cast<int>(marks.size() / rows)},
          cells_marked(marks, '#'),
          marked_goals(marks, source),
          cells_marked(marks, 's')};
}

}  // namespace gamesweep::jobs
