#include "jobs/positions/sweeps.hpp"

#include <cassert>

#include "jobs/game/match.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {

ConventionSweep::ConventionSweep(std::vector<Column> columns, values::Convention convention)
    : convention_(convention),
      columns_(is_misere() ? with_misere_column(std::move(columns)) : std::move(columns)) {
  for (const Column& column : columns_) {
    if (column.role != ColumnRole::key) unknown_.push_back(blank_value(column));
  }
}

Row ConventionSweep::key(std::size_t job) const {
  Row key = own_key(job);
  if (is_misere()) key.emplace_back("true");
  return key;
}

JobEstimate ConventionSweep::estimate(std::size_t job) const {
  JobEstimate estimate = own_estimate(job);
  if (is_misere() && !estimate.batch.empty()) estimate.batch += " misere";
  return estimate;
}

Answer ConventionSweep::solve(std::size_t job, JobContext& context) const {
  Answer answer;
  answer.values.reserve(unknown_.size());
  try {
    fill(job, context, answer);
  } catch (const Interrupted&) {
    answer.finished = false;
    while (answer.values.size() < unknown_.size()) answer.values.push_back(unknown_[answer.values.size()]);
  }
  return answer;
}

PositionSweep::PositionSweep(const PositionColumns& columns, values::Convention convention)
    : ConventionSweep(columns.list(convention), convention), wanted_(columns) {}

std::unique_ptr<Match> PositionSweep::dress(std::unique_ptr<Match> plain, JobContext& /*context*/) const {
  return plain;
}

positions::PositionPtr PositionSweep::played_position(std::size_t job, JobContext& context) const {
  positions::PositionPtr given = position(job, context);
  if (given->convention() == convention()) return given;
  assert(is_misere() && wanted_.answers == Answers::grundy_and_genus);
  const auto solved = in_misere_play(std::move(given), context);
  if (solved->outcome() == Outcome::first) solved->settle_moves(context.budget);
  return solved;
}

void PositionSweep::fill(std::size_t job, JobContext& context, Answer& answer) const {
  const positions::PositionPtr played = played_position(job, context);
  add_answers(wanted_, *played, context, answer.values);
  fill_extras(job, *played, context, answer.values);
}

std::unique_ptr<PositionSweep> plan_positions(const Game& game, const Parameters& parameters) {
  std::unique_ptr<Sweep> sweep = game.plan(parameters);
  if (dynamic_cast<PositionSweep*>(sweep.get()) == nullptr) {
    parameters.fail("these keys name no position of " + game.name + " (see `gamesweep games " + game.name +
                    "`)");
  }
  return std::unique_ptr<PositionSweep>(static_cast<PositionSweep*>(sweep.release()));
}

}  // namespace gamesweep::jobs
