#include "jobs/games/boards/games.hpp"

#include <algorithm>
#include <utility>

#include "jobs/boards/board_reader.hpp"
#include "jobs/games/boards/board_sweep.hpp"
#include "jobs/games/boards/tiles.hpp"
#include "jobs/positions/columns.hpp"
#include "jobs/positions/match.hpp"
#include "jobs/positions/value_figures.hpp"

namespace gamesweep::jobs {
namespace {

using placement::Field;
using placement::MoveGraph;

// The game comes with its words, its own keys and its columns.
Game on_any_board(Game game, std::function<BoardRules(const Parameters&)> read_rules) {
  game.rules += " Whoever cannot move loses. Cells are counted from 0 at the top left.";
  game.keys = with_board_keys(game.keys);
  std::ranges::find(game.keys, "grid", &Key::name)->help +=
      "; or queen, for all in a row, column or diagonal";
  game.keys.push_back(
      {"move_order", "0", "Each other number tries the moves in another order, to confirm an answer"});
  game.plan = [read_rules = std::move(read_rules)](const Parameters& parameters) {
    return plan_boards(parameters, read_rules(parameters));
  };
  game.draw = draw_positions;
  return with_play(with_values(std::move(game)));
}

Game fixed_game(Game game, bool is_partisan, Effect effect, MoveGraph (*moves)(const Field&)) {
  if (is_partisan) game.keys = {to_move_key()};
  game.columns = every_board_column({}, is_partisan);
  return on_any_board(is_partisan ? game : with_misere_play(game), [=](const Parameters&) {
    return BoardRules{is_partisan, effect, [moves](const Field& field, Notation) { return moves(field); }};
  });
}

MoveGraph dominoes_on(const Field& field) {
  require_grid(field, {boards::Grid::square}, "upright and level dominoes");
  return placement::domineering(field);
}

Game placement_game() {
  Game game{"placement", "Cover free cells with tiles of your own",
            "A move covers free cells with a tile. In a tile, `.` is a cell and `#` is none, and `/` starts "
            "a row."};
  game.keys = tile_keys();
  game.keys.push_back(to_move_key());
  game.columns = joined_columns({every_board_column(tile_columns(), false), every_board_column({}, true)});
  return on_any_board(with_misere_play(std::move(game)), read_tile_rules);
}

}  // namespace

std::vector<Game> board_games() {
  constexpr bool partisan = true;
  const std::string pairs =
      "A move covers two free neighbours. `cram` and `arc-kayles` are two names for this game.";
  const std::string colours = " A map shows coloured cells as `L` and `R`.";
  return {
      fixed_game({"domineering", "Left lays upright dominoes, and Right level ones",
                  "Left covers two free neighbours in a column, and Right two in a row."},
                 partisan, Effect::covers, dominoes_on),
      fixed_game({"cram", "Lay a domino either way", pairs}, !partisan, Effect::covers,
                 placement::arc_kayles),
      fixed_game({"arc-kayles", "Take both ends of an edge, as Cram does on a grid", pairs}, !partisan,
                 Effect::covers, placement::arc_kayles),
      fixed_game(
          {"node-kayles", "Take a cell with its neighbours",
           "A move takes a free cell, and with it its neighbours. With `grid: queen` it places a queen that "
           "attacks no other."},
          !partisan, Effect::takes_neighbours, placement::node_kayles),
      fixed_game({"col", "Colour a cell, but not beside your own colour",
                  "A move colours a free cell that has no neighbour in the mover's colour." + colours},
                 partisan, Effect::colours, placement::col),
      fixed_game({"snort", "Colour a cell, but not beside the opponent's colour",
                  "A move colours a free cell that has no neighbour in the opponent's colour." + colours},
                 partisan, Effect::colours, placement::snort),
      placement_game()};
}

}  // namespace gamesweep::jobs
