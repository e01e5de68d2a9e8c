#include "jobs/games/custom/custom_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "jobs/games/custom/definition.hpp"
#include "jobs/games/custom/views.hpp"
#include "jobs/games/impartial/sweeps.hpp"
#include "jobs/games/impartial/views/views.hpp"
#include "solver/custom/position.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Convention;

constexpr const char* move_help = "The states that they leave, as in 3,4 or 2+5";

Column rule_column() {
  return key_column("rule", ColumnType::text, "A hash of the moves, so that a changed rule is solved anew");
}

Column class_column() {
  return {"class",
          ColumnType::category,
          ColumnRole::answer,
          "In a partisan game, who wins: Left, Right, the next player to move, or the previous one",
          {"unknown", "L", "R", "N", "P"}};
}

std::vector<Column> custom_key_columns(const CustomDefinition& definition) {
  std::vector<Column> keys;
  for (const std::string& variable : definition.rules().variables)
    keys.push_back(key_column(variable, ColumnType::integer, "A variable of the state"));
  keys.push_back(rule_column());
  return keys;
}

// A sum of states in misère play has no value that follows from theirs. It is solved in normal play, and then
// left to the search that all impartial games share.
bool solves_misere_by_state(const CustomDefinition& definition, Convention convention) {
  return convention == Convention::misere && !definition.rules().splits();
}

struct CustomWorkspace : ImpartialWorkspace {
  using ImpartialWorkspace::ImpartialWorkspace;

  [[nodiscard]] bool resumable() const override { return solver->resumable(); }
  void save(ProgressWriter& writer) const override {
    solver->save(writer);
    save_search(writer);
  }
  void restore(ProgressReader& reader) override {
    solver->restore(reader);
    restore_search(reader);
  }

  std::shared_ptr<custom::Solver> solver;
};

// One job for each start. All share one table.
template <typename Base>
class StartsSweep : public Base {
 public:
  template <typename... Rest>
  StartsSweep(const CustomDefinition& definition, std::vector<Column> columns, Convention convention,
              Rest... rest)
      : Base(std::move(columns), convention, rest...), definition_(definition) {
    const custom::State corner = definition.corner();
    // A state often has about as many moves as its numbers are large.
    const auto moves = static_cast<double>(std::min<custom::Number>(std::ranges::max(corner), 1'000'000));
    estimate_ = {fmt::format("{} to {}", definition.fingerprint(), fmt::join(corner, ",")),
                 1e-6 + 2e-9 * moves};
  }

  [[nodiscard]] std::size_t size() const override { return definition_.starts(); }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    const custom::State start = definition_.start(job);
    Row key(start.begin(), start.end());
    key.emplace_back(definition_.fingerprint());
    return key;
  }
  [[nodiscard]] JobEstimate own_estimate(std::size_t /*job*/) const override { return estimate_; }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t /*job*/,
                                                          MemoryPool& memory) const override {
    auto workspace = std::make_unique<CustomWorkspace>(this->convention(), memory);
    workspace->solver =
        definition_.make_solver(solves_misere_by_state(definition_, this->convention()), memory);
    return workspace;
  }

 protected:
  [[nodiscard]] const CustomDefinition& definition() const { return definition_; }

 private:
  CustomDefinition definition_;
  JobEstimate estimate_;
};

class ImpartialStarts final : public StartsSweep<PositionSweep> {
 public:
  ImpartialStarts(const CustomDefinition& definition, Convention convention)
      : StartsSweep(definition, position_columns(custom_key_columns(definition), move_help), convention,
                    definition.rules().splits() ? GenusColumn::shown : GenusColumn::omitted) {}

  [[nodiscard]] impartial::PositionPtr position(std::size_t job, JobContext& context) const override {
    const std::shared_ptr<custom::Solver>& solver = workspace_of<CustomWorkspace>(context).solver;
    const custom::State start = definition().start(job);
    definition().solve(*solver, start, context.budget);
    return position_of(solver, {start});
  }
};

class PartisanStarts final : public StartsSweep<ImpartialSweep> {
 public:
  PartisanStarts(const CustomDefinition& definition, Convention convention)
      : StartsSweep(definition, joined_columns({custom_key_columns(definition), {class_column()}}),
                    convention) {}

 private:
  void fill(std::size_t job, JobContext& context, Answer& answer) const override {
    custom::Solver& solver = *workspace_of<CustomWorkspace>(context).solver;
    const custom::Value value = definition().solve(solver, definition().start(job), context.budget);
    const bool left_wins = solver.wins_moving_first(value, custom::Player::left, context.budget);
    const bool right_wins = solver.wins_moving_first(value, custom::Player::right, context.budget);
    answer.values.emplace_back(left_wins ? (right_wins ? "N" : "L") : (right_wins ? "R" : "P"));
  }
};

CustomDefinition read_definition(const Parameters& parameters) {
  CustomDefinition definition(parameters, custom_game().columns);
  const custom::Rules& rules = definition.rules();
  if (rules.is_partisan() && rules.splits() && read_convention(parameters) == Convention::misere)
    parameters["misere"].fail("a partisan game whose moves leave sums is solved in normal play only");
  return definition;
}

std::unique_ptr<Sweep> plan_custom(const Parameters& parameters) {
  if (parameters.has("to_move"))
    parameters["to_move"].fail("this is for playing a partisan game. A table's `class` covers both players");
  const CustomDefinition definition = read_definition(parameters);
  if (definition.rules().is_partisan())
    return std::make_unique<PartisanStarts>(definition, read_convention(parameters));
  return std::make_unique<ImpartialStarts>(definition, read_convention(parameters));
}

std::unique_ptr<Match> start_custom_match(const Parameters& parameters, MemoryPool& memory, Budget& budget) {
  const CustomDefinition definition = read_definition(parameters);
  if (!definition.rules().is_partisan())
    return start_impartial_match(custom_game(), parameters, memory, budget);
  if (definition.starts() != 1)
    parameters.fail("name one position, not " + std::to_string(definition.starts()));
  const auto first = static_cast<custom::Player>(parameters["to_move"].choice({"left", "right"}));
  auto solver = definition.make_solver(read_convention(parameters) == Convention::misere, memory);
  definition.solve(*solver, definition.start(0), budget);
  return start_partisan_match(std::move(solver), definition.start(0), first);
}

}  // namespace

Game custom_game() {
  return with_misere_play({
      .name = "custom",
      .summary = "A game whose variables and moves the config states",
      .rules =
          "A state gives each variable a number from 0 up, and a move that would make one negative is "
          "illegal. "
          "Whoever cannot move loses. Bounds, `if` and `to` are expressions, as in `where`. The table has a "
          "column for each variable.",
      .keys = {{"state", "",
                "The variables, each with its starts: {x: 0..25, y: 0..25}. Play may go beyond them"},
               {"moves", "",
                "A list such as [{for: {k: 1..x}, if: k <= 3, to: {x: x - k}}]. A list under `to` leaves a "
                "sum of "
                "states, and `by: left` or `by: right` makes the game partisan"},
               {"finite", "false",
                "true vouches that play ends, so that no line is refused for climbing far"},
               {"to_move", "left", "Who moves first, when a partisan game is played: left or right"}},
      .columns = position_columns({rule_column()}, move_help, {class_column()}),
      .plan = plan_custom,
      .draw = draw_custom,
      .start_match = start_custom_match,
  });
}

}  // namespace gamesweep::jobs
