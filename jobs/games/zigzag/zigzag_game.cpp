#include "jobs/games/zigzag/zigzag_game.hpp"

#include "jobs/games/zigzag/certificates/verify.hpp"
#include "jobs/games/zigzag/plan/keys.hpp"
#include "jobs/games/zigzag/solve/sweep.hpp"
#include "jobs/games/zigzag/views/class_table.hpp"
#include "jobs/games/zigzag/views/outcome_maps.hpp"
#include "jobs/games/zigzag/views/views.hpp"

namespace gamesweep::jobs {
namespace {

Derived derive_zigzag(const Table& jobs) {
  std::optional<Table> classes = class_table(jobs);
  return classes ? Derived{.summary = std::move(classes)} : derive_outcome_maps(jobs);
}

void draw_any_zigzag(const Table& table, const std::vector<Array>& arrays, Figures& figures) {
  if (table.find("starts")) return draw_classes(table, figures);
  draw_zigzag(table, arrays, figures);
}

}  // namespace

Game zigzag_game() {
  return {
      .name = "zigzag",
      .summary = "Steer a token that never revisits a cell to your goal; also Slimetrail and Rastros",
      .rules =
          "A token starts on a cell. A and B, A first, take turns to move it to a neighbouring cell that it "
          "has not visited. When it enters a goal, the owner of that goal wins, whoever moved it. If it "
          "cannot "
          "move, `stuck` decides: the game is a draw, or the player to move loses or wins. Under "
          "`keep-reachable` a move must enter a goal or leave one reachable. Cells are counted from 0 at the "
          "top left.",
      .keys = zigzag_keys(),
      .columns = every_zigzag_column(),
      .plan = plan_zigzag_sweep,
      .derive = derive_zigzag,
      .draw = draw_any_zigzag,
      .start_match = start_zigzag_match,
      .check_certificate = check_zigzag_certificate,
      .option_columns = {{"analysis"},
                         {"certificate"},
                         {"strategy", {"strategy_result", "refutation_length"}}},
      .check_row = check_zigzag_row,
  };
}

}  // namespace gamesweep::jobs
