#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "jobs/game/parameters.hpp"
#include "solver/custom/solver.hpp"

namespace gamesweep::jobs {

// The keys `state`, `moves` and `finite`: a game, and the starts that are asked about.
class CustomDefinition {
 public:
  // No variable may be named like one of the `columns`. Throws ConfigError.
  CustomDefinition(const Parameters& parameters, const std::vector<Column>& columns);

  [[nodiscard]] const custom::Rules& rules() const { return *rules_; }
  // Differs between rules that differ in more than their spelling.
  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }

  // The last variable runs fastest.
  [[nodiscard]] std::size_t starts() const { return starts_; }
  [[nodiscard]] custom::State start(std::size_t index) const;
  // The largest start.
  [[nodiscard]] custom::State corner() const { return start(starts_ - 1); }

  [[nodiscard]] std::shared_ptr<custom::Solver> make_solver(bool misere, MemoryPool& memory) const;
  // Solves a start. What that shows to be wrong with the rules is a ConfigError.
  custom::Value solve(custom::Solver& solver, const custom::State& start, Budget& budget) const;

 private:
  Setting moves_;
  std::shared_ptr<const custom::Rules> rules_;
  std::string fingerprint_;
  std::vector<Integers> values_;  // Of each variable.
  std::size_t starts_ = 0;
};

}  // namespace gamesweep::jobs
