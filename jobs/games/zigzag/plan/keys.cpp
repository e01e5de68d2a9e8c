#include "jobs/games/zigzag/plan/keys.hpp"

#include <map>

#include "jobs/game/graph_keys.hpp"

namespace gamesweep::jobs {
namespace {

const std::vector<std::string> preset_names{"rastros", "hex-slimetrail"};
const std::vector<std::map<std::string_view, std::string>> preset_values{
    {{"rows", "7"}, {"cols", "7"}, {"grid", "king"}, {"stuck", "loses"}, {"start", "past-center"}},
    {{"rows", "7"}, {"cols", "7"}, {"grid", "hex"}, {"stuck", "keep-reachable"}},
};

}  // namespace

std::vector<Key> zigzag_keys() {
  return with_graph_keys({
      {"rows", "", "Number of rows"},
      {"cols", "", "Number of columns. A strip of few rows may have up to 10^18, or all"},
      {"shape", "", "In place of rows and cols, one entry for each dimension: [3, 3, [3, 5, 7]] or 3x3x5"},
      {"board", "",
       "In place of rows and cols: a drawn map such as A.#/.S./#.B, or a file with a map or with graphs"},
      {"grid", "square", "Which cells are neighbours: square, king, hex, hex-acute, honeycomb or knight"},
      {"wrap", "none", "Joins opposite sides: cols (the last column to the first), rows, both or none"},
      {"stuck", "draw", "When the token cannot move: draw, loses, wins or keep-reachable"},
      {"goals", "diagonal", "diagonal, same-row, all, or {a: CELL, b: CELL}"},
      {"start", "center", "center, past-center, all, a cell or a list of cells; on a graph, all by default"},
      {"path", "", "The moves made since the start: a list of cells"},
      {"to_move", "a", "Who moves in a drawn position, or from the start: a or b"},
      {"notation", "auto",
       "How cells are printed and drawn: numbers (2,4), chess (e3), or auto: as they were typed"},
      {"players", "2", "2, 3 or 4. More than two need goals c and d"},
      {"analysis", "none", "Any of moves (the value of each), length (under best play) and line, or all"},
      {"strategy", "",
       "conjecture-1, or a player's preferences such as {a: [goal, safe, left|up]}, to try against every "
       "reply"},
      {"certificates", "false",
       "Writes a certificate of each value, for `verify`, in certificates/ beside the results"},
      {"split", "1", "Cuts each job into subproblems for so many shards, which solve it in rounds"},
      {"preset", "",
       "Other defaults: rastros (7x7, king, loses, from 4,4) or hex-slimetrail (7x7, hex, keep-reachable)"},
  });
}

ZigzagKeys::ZigzagKeys(const Parameters& parameters) : parameters_(parameters) {
  if (parameters.has("preset")) preset_ = parameters["preset"].choice(preset_names);
}

Setting ZigzagKeys::operator[](std::string_view key) const {
  if (!preset_ || parameters_.has(key) || !preset_values[*preset_].contains(key)) return parameters_[key];
  const Place place = parameters_["preset"].place();
  return Setting::make_scalar(preset_values[*preset_].at(key), place).named(std::string(key), place);
}

}  // namespace gamesweep::jobs
