#include "jobs/games/zigzag/plan/keys.hpp"

#include <algorithm>
#include <map>

#include "jobs/boards/board_reader.hpp"

namespace gamesweep::jobs {

std::vector<Key> zigzag_keys() {
  std::vector<Key> keys = with_board_keys({
      {"stuck", "draw", "When the token cannot move: draw, loses, wins or keep-reachable"},
      {"goals", "diagonal", "diagonal, same-row, all, or {a: CELL, b: CELL}"},
      {"start", "center", "center, past-center, all, a cell or a list of cells; on a graph, all by default"},
      {"path", "", "The moves made since the start: a list of cells"},
      {"to_move", "a", "Who moves in a drawn position, or from the start: a or b"},
      {"players", "2", "2, 3 or 4. More than two need goals c and d"},
      {"analysis", "none", "Any of moves (the value of each), length (under best play) and line, or all"},
      {"strategy", "",
       "conjecture-1, or a player's preferences such as {a: [goal, safe, left|up]}, to try against every "
       "reply"},
      {"certificates", "false",
       "Writes a certificate of each value, for `verify`, in certificates/ beside the results"},
      {"split", "",
       "The most ranks that work on one search under `run --mpi`; by default, all that are free"},
      {"preset", "",
       "Other defaults: rastros (7x7, king, loses, from 4,4) or hex-slimetrail (7x7, hex, keep-reachable)"},
  });
  std::ranges::find(keys, "cols", &Key::name)->help += ". A strip of few rows may have up to 10^18, or all";
  std::ranges::find(keys, "board", &Key::name)->help += ". A map marks goals as A and B, and starts as S";
  return keys;
}

Parameters with_preset(Parameters keys) {
  if (!keys.has("preset")) return keys;
  const std::vector<std::map<std::string_view, std::string>> presets{
      {{"rows", "7"}, {"cols", "7"}, {"grid", "king"}, {"stuck", "loses"}, {"start", "past-center"}},
      {{"rows", "7"}, {"cols", "7"}, {"grid", "hex"}, {"stuck", "keep-reachable"}},
  };
  for (const auto& [key, value] : presets[keys["preset"].choice({"rastros", "hex-slimetrail"})])
    keys.set_default(key, value);
  return keys;
}

}  // namespace gamesweep::jobs
