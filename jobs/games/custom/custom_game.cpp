#include "jobs/games/custom/custom_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "jobs/games/custom/definition.hpp"
#include "jobs/positions/match.hpp"
#include "jobs/positions/sweeps.hpp"
#include "jobs/positions/value_figures.hpp"
#include "solver/custom/position.hpp"

namespace gamesweep::jobs {
namespace {

using values::Convention;

PositionColumns custom_columns(const std::vector<std::string>& variables, Answers answers,
                               Detail detail = Detail::grundy) {
  PositionColumns columns{
      .answers = answers, .move_help = "The states that they leave, as in 3,4 or 2+5", .detail = detail};
  for (const std::string& variable : variables)
    columns.keys.push_back(key_column(variable, ColumnType::integer, "A variable of the state"));
  columns.keys.push_back(
      key_column("rule", ColumnType::text, "A hash of the moves, so that a changed rule is solved anew"));
  return columns;
}

std::vector<Column> every_custom_column(Answers partisan) {
  return joined_columns({custom_columns({}, Answers::grundy).list(), custom_columns({}, partisan).list()});
}

// Without the key `values`, a variable may be named like a column that comes with it.
std::vector<Column> reserved_columns(const Parameters& parameters) {
  if (parameters.has("values")) return custom_game().columns;
  return with_misere_play({.columns = every_custom_column(Answers::outcome_class)}).columns;
}

Answers answers_for(const custom::Rules& rules, bool has_values) {
  if (rules.is_partisan()) return has_values ? Answers::class_and_moves : Answers::outcome_class;
  return rules.splits() ? Answers::grundy_and_genus : Answers::grundy;
}

// One job for each start. All share one table.
class Starts final : public PositionSweep {
 public:
  Starts(const CustomDefinition& definition, const Parameters& parameters, Convention convention)
      : PositionSweep(custom_columns(definition.rules().variables,
                                     answers_for(definition.rules(), parameters.has("values")),
                                     read_detail(parameters, definition.rules().is_partisan())),
                      convention),
        definition_(definition) {
    const custom::State& corner = definition.corner();
    // A state often has about as many moves as its numbers are large.
    const auto moves = static_cast<double>(std::min<custom::Number>(std::ranges::max(corner), 1'000'000));
    estimate_ = {fmt::format("{} to {}", definition.fingerprint(), fmt::join(corner, ",")),
                 1e-6 + 2e-9 * moves};
    if (needs_forms()) estimate_.batch += " canonical";
  }

  [[nodiscard]] std::size_t size() const override { return definition_.starts(); }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    const custom::State start = definition_.start(job);
    Row key(start.begin(), start.end());
    key.emplace_back(definition_.fingerprint());
    return key;
  }
  [[nodiscard]] JobEstimate own_estimate(std::size_t /*job*/) const override { return estimate_; }

  // A sum of states in misère play has no value that follows from theirs. It is solved in normal play, and
  // then left to the search that all impartial games share.
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t /*job*/,
                                                          MemoryPool& memory) const override {
    const bool misere_by_state = is_misere() && !definition_.rules().splits();
    return workspace_with(definition_.make_solver(misere_by_state, memory, needs_forms()), convention(),
                          memory);
  }

  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    const std::shared_ptr<custom::Solver>& solver = solver_of<custom::Solver>(context);
    custom::Sum start;
    definition_.solve(*solver, start.emplace_back(definition_.start(job)), context.budget);
    return position_of(solver, std::move(start));
  }

 private:
  // Where the table would else hold outcome classes alone.
  [[nodiscard]] bool needs_forms() const {
    return detail() == Detail::canonical && is_partisan() && !definition_.rules().splits();
  }

  CustomDefinition definition_;
  JobEstimate estimate_;
};

std::unique_ptr<Sweep> plan_custom(const Parameters& parameters) {
  const CustomDefinition definition(parameters, reserved_columns(parameters));
  const Convention convention = read_convention(parameters);
  if (definition.rules().is_partisan() && definition.rules().splits() && convention == Convention::misere)
    parameters["misere"].fail("a partisan game whose moves leave sums is solved in normal play only");
  return std::make_unique<Starts>(definition, parameters, convention);
}

}  // namespace

Game custom_game() {
  return with_play(with_values(with_misere_play({
      .name = "custom",
      .summary = "A game whose variables and moves the config states",
      .rules =
          "A state gives each variable a number from 0 up, and a move that would make one negative is "
          "illegal. "
          "Whoever cannot move loses. Bounds, `if` and `to` are expressions, as in `where`. The table has a "
          "column for each variable.",
      .keys = {{"state", "",
                "The variables, each with its starts: {x: 0..25, y: 0..25}, or a list of such. Play may go "
                "beyond them"},
               {"moves", "",
                "A list such as [{for: {k: 1..x}, if: k <= 3, to: {x: x - k}}]. A list under `to` leaves a "
                "sum of "
                "states, and `by: left` or `by: right` makes the game partisan"},
               {"finite", "false",
                "true vouches that play ends, so that no line is refused for climbing far"},
               to_move_key()},
      .columns = every_custom_column(Answers::class_and_moves),
      .plan = plan_custom,
      .draw = draw_positions,
  })));
}

}  // namespace gamesweep::jobs
