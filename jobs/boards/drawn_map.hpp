#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/setting.hpp"
#include "solver/boards/lattice.hpp"

namespace gamesweep::jobs {

// What a game draws beside `.` and `#`.
struct MapLegend {
  std::string_view marks;      // Letters in upper case; they are read in either.
  std::string_view meaning;    // For a message, such as "goals as `A` to `D` and a start as `S`".
  std::string_view telltales;  // Those that show a YAML comment to be a part of a map, as a `.` does.
  bool has_moves = false;      // Whether numbered moves may follow the rows.
  // Whether a text of nothing but marks is a map, and not the name of a file or a list of edges.
  bool (*is_map)(std::string_view marks) = [](std::string_view text) { return text.find('.') != text.npos; };
};

// A board drawn in text, a line or a `/` for each row. Spaces only set the marks apart.
//
//   L . . #      `.` is a cell and `#` a hole. Any other mark is a cell, to which the game gives a meaning.
//   . R . .
//
// In a saved game the moves follow, two to a numbered line: `01: d3 e4`.
struct DrawnMap {
  Setting source;  // Faults are reported against it.
  boards::Shape shape;
  std::string marks;  // One for each cell, in lower case.
  std::vector<std::string> moves;
  bool from_below = false;  // Row 0 is the last one drawn, as rank 1 is in chess.

  [[nodiscard]] std::vector<boards::Cell> cells_marked(char mark) const;  // Ascending.
  [[nodiscard]] bool is_same_upside_down() const;
};

bool is_drawn_map(std::string_view text, const MapLegend& legend);
// A row of dots is no edge: a file with one is a map with a slip in it, and should be reported as one.
bool has_row_of_dots(std::string_view text, const MapLegend& legend);

// A map with moves is always read from below. Throws ConfigError.
DrawnMap read_drawn_map(std::string_view text, const MapLegend& legend, bool from_below,
                        const Setting& source);

// Refuses a map that YAML's folding of lines, or its comments, have turned into another.
void check_map_survived_yaml(const Setting& source, const MapLegend& legend);

}  // namespace gamesweep::jobs
