#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "jobs/game/parameters.hpp"
#include "jobs/positions/columns.hpp"
#include "jobs/positions/workspace.hpp"

// Sweeps of games that end when a player cannot move, impartial and partisan alike.
namespace gamesweep::jobs {

// A sweep of normal or of misère play, whose solver throws when the budget ends.
class ConventionSweep : public Sweep {
 public:
  // Misère play adds its key to the columns.
  ConventionSweep(std::vector<Column> columns, values::Convention convention);

  [[nodiscard]] values::Convention convention() const { return convention_; }
  [[nodiscard]] bool is_misere() const { return convention_ == values::Convention::misere; }

  // These two leave out the convention.
  [[nodiscard]] virtual Row own_key(std::size_t job) const = 0;
  [[nodiscard]] virtual JobEstimate own_estimate(std::size_t job) const = 0;

  [[nodiscard]] Row key(std::size_t job) const final;
  [[nodiscard]] JobEstimate estimate(std::size_t job) const final;
  [[nodiscard]] std::vector<Column> columns() const final { return columns_; }
  [[nodiscard]] Answer solve(std::size_t job, JobContext& context) const final;

 private:
  // Appends each value once it is proved. Those that are missing at an interruption stay empty.
  virtual void fill(std::size_t job, JobContext& context, Answer& answer) const = 0;

  values::Convention convention_;
  std::vector<Column> columns_;
  Row unknown_;
};

// A sweep with one position in each row.
class PositionSweep : public ConventionSweep {
 public:
  PositionSweep(const PositionColumns& columns, values::Convention convention);

  [[nodiscard]] bool is_partisan() const { return jobs::is_partisan(wanted_.answers); }
  [[nodiscard]] Detail detail() const { return wanted_.detail; }
  [[nodiscard]] const std::string& move_help() const { return wanted_.move_help; }

  // With Left to move, if it is partisan. With `Answers::grundy_and_genus` it is of normal play, and else
  // under the sweep's convention.
  [[nodiscard]] virtual positions::PositionPtr position(std::size_t job, JobContext& context) const = 0;
  // Always under the sweep's convention.
  [[nodiscard]] positions::PositionPtr played_position(std::size_t job, JobContext& context) const;

  // Lets a game add to what `play` and `explain` show, such as its board.
  [[nodiscard]] virtual std::unique_ptr<Match> dress(std::unique_ptr<Match> plain, JobContext& context) const;

  // The rest is for the parts of a sum. Whether every position has a Grundy value, as they must.
  [[nodiscard]] virtual bool has_grundy_values() const { return !is_partisan(); }
  // So many key entries, from the first on, name the position.
  [[nodiscard]] virtual std::size_t naming_keys(const Row& key) const { return key.size(); }
  [[nodiscard]] virtual bool may_never_end() const { return false; }

 private:
  void fill(std::size_t job, JobContext& context, Answer& answer) const final;
  virtual void fill_extras(std::size_t /*job*/, const positions::Position& /*position*/,
                           JobContext& /*context*/, Row& /*values*/) const {}

  PositionColumns wanted_;
};

// Throws ConfigError if the parameters ask for something other than positions, such as a period.
std::unique_ptr<PositionSweep> plan_positions(const Game& game, const Parameters& parameters);

}  // namespace gamesweep::jobs
