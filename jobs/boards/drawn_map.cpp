#include "jobs/boards/drawn_map.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "jobs/boards/board_spec.hpp"
#include "jobs/input/chess_names.hpp"

namespace gamesweep::jobs {
namespace {

std::string all_marks(const MapLegend& legend) {
  return ".#" + std::string(legend.marks) + lower_case(legend.marks);
}

// Such as `01: d3 e4` or `1. d3 e4`.
bool is_move_line(std::string_view line) {
  const std::size_t end = line.find_first_not_of("0123456789");
  if (end == 0 || end == std::string_view::npos) return false;
  if (line[end] == ':') return true;
  const std::vector<std::string> words = split_words(line.substr(end + 1));
  return line[end] == '.' && !words.empty() && parse_chess_name(words.front());
}

// `# my map` is a remark, while `# . x .` is a row with a slip in it.
bool is_remark(std::string_view line, const MapLegend& legend) {
  return line.starts_with("# ") && std::ranges::any_of(split_words(line), [&](const std::string& word) {
           return std::ranges::count_if(word, is_letter) > 1 &&
                  word.find_first_not_of(all_marks(legend)) != std::string::npos;
         });
}

std::vector<std::string_view> parts_of(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t from = 0, to = 0; from < text.size(); from = to + 1) {
    to = std::min(text.find(separator, from), text.size());
    parts.push_back(trimmed(text.substr(from, to - from)));
  }
  return parts;
}

struct MapLines {
  std::vector<std::string_view> rows;
  std::vector<std::string_view> moves;
  // Between two rows: an empty line, a remark, or a line end after rows such as `../..`.
  std::size_t gaps = 0;
  bool has_inner_remark = false;
};

MapLines map_lines(std::string_view text, const MapLegend& legend) {
  MapLines lines;
  bool after_gap = false;
  bool after_remark = false;
  for (const std::string_view whole_line : parts_of(text, '\n')) {
    if (whole_line.empty() || is_remark(whole_line, legend)) {
      after_gap = true;
      after_remark |= !whole_line.empty() && !lines.rows.empty();
      continue;
    }
    for (const std::string_view line : parts_of(whole_line, '/')) {
      if (line.empty()) continue;
      if (!lines.moves.empty() || (legend.has_moves && is_move_line(line))) {
        lines.moves.push_back(line);
        continue;
      }
      if (std::exchange(after_gap, false) && !lines.rows.empty()) ++lines.gaps;
      lines.has_inner_remark |= after_remark;
      lines.rows.push_back(line);
    }
    after_gap |= whole_line.find('/') != std::string_view::npos && !whole_line.ends_with('/');
  }
  return lines;
}

// The marks of one row. Uneven gaps are refused, since they were probably meant as holes.
std::string row_marks(std::string_view row, const MapLegend& legend, const std::string& where,
                      const Setting& source) {
  const std::string known = all_marks(legend);
  std::string marks;
  std::size_t first_gap = 0;
  std::size_t gap = 0;
  for (const char mark : row) {
    if (mark == ' ' || mark == '\t') {
      ++gap;
      continue;
    }
    if (known.find(mark) == std::string::npos) {
      source.fail(where + " is " + cited(row) + ": draw a cell as `.`, a hole as `#`" +
                  (legend.meaning.empty() ? "" : ", ") + std::string(legend.meaning));
    }
    if (marks.size() == 1) first_gap = gap;
    if (gap != first_gap) source.fail(where + " has uneven gaps: draw a hole as `#`");
    marks += mark;
    gap = 0;
  }
  return lower_case(marks);
}

std::string marks_of_rows(const std::vector<std::string_view>& lines, const MapLegend& legend,
                          bool from_below, const Setting& source) {
  std::vector<std::string> rows;
  for (const std::string_view line : lines) {
    const std::string where = "row " + std::to_string(rows.size()) + " of the map";
    rows.push_back(row_marks(line, legend, where, source));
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

bool has_only(std::string_view text, std::string_view marks) {
  return text.find_first_not_of(std::string(marks) + " \t\n/") == std::string_view::npos;
}

}  // namespace

std::vector<boards::Cell> DrawnMap::cells_marked(char mark) const {
  std::vector<boards::Cell> cells;
  for (std::size_t number = 0; number < marks.size(); ++number) {
    if (marks[number] == mark) cells.push_back(boards::cell_at(number));
  }
  return cells;
}

bool DrawnMap::is_same_upside_down() const {
  const auto width = static_cast<std::size_t>(shape[1]);
  for (std::size_t from = 0; from < marks.size(); from += width) {
    if (marks.compare(from, width, marks, marks.size() - width - from, width) != 0) return false;
  }
  return true;
}

bool is_drawn_map(std::string_view text, const MapLegend& legend) {
  std::string drawing;
  for (const std::string_view row : map_lines(text, legend).rows) drawing += row;
  return has_only(drawing, all_marks(legend)) && legend.is_map(drawing);
}

bool has_row_of_dots(std::string_view text, const MapLegend& legend) {
  std::string marks = all_marks(legend) + " \t,;|";
  std::erase_if(marks, is_digit);  // `1.1 1.2` is an edge.
  for (const std::string_view line : parts_of(text, '\n')) {
    const bool is_row = line.size() >= 3 && line.find_first_not_of(marks) == std::string_view::npos;
    if ((is_row && !line.starts_with('#') && std::ranges::count(line, '.') >= 2) ||
        (line.starts_with("..") && !line.starts_with("../")))
      return true;
  }
  return false;
}

DrawnMap read_drawn_map(std::string_view text, const MapLegend& legend, bool from_below,
                        const Setting& source) {
  const MapLines lines = map_lines(text, legend);
  if (lines.rows.empty()) source.fail("the map is empty");
  // An empty line after every row only spaces them out.
  if (lines.has_inner_remark || (lines.gaps > 0 && lines.gaps + 1 < lines.rows.size())) {
    source.fail(
        "an empty line, a remark, or a line end in place of a `/` parts the rows, so they may be one map or "
        "several: join them, or give `board` a list of maps");
  }
  DrawnMap map{.source = source, .from_below = from_below || !lines.moves.empty()};
  map.marks = marks_of_rows(lines.rows, legend, map.from_below, source);
  map.shape = {static_cast<int>(lines.rows.size()), static_cast<int>(map.marks.size() / lines.rows.size())};
  map.moves = move_names(lines.moves, source);
  return map;
}

void check_map_survived_yaml(const Setting& source, const MapLegend& legend) {
  const std::string cure = ". Write `board: |` with one row on each line below it";
  for (const std::string& comment : source.layout().comments) {
    if (has_only(comment, all_marks(legend)) &&
        comment.find_first_of("./" + std::string(legend.telltales)) != std::string::npos)
      source.fail("YAML takes " + cited(comment) + " for a comment, not for a part of the map" + cure);
  }
  if (source.layout().folded && map_lines(source.text(), legend).rows.size() == 1)
    source.fail("YAML joins these lines into one row, since `|` is missing" + cure);
}

}  // namespace gamesweep::jobs
