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
  // The largest start of each variable.
  [[nodiscard]] const custom::State& corner() const { return corner_; }

  [[nodiscard]] std::shared_ptr<custom::Solver> make_solver(bool misere, MemoryPool& memory,
                                                            bool canonical = false) const;
  // Solves a start. What that shows to be wrong with the rules is a ConfigError.
  custom::Value solve(custom::Solver& solver, const custom::State& start, Budget& budget) const;

 private:
  void read_starts(const std::vector<Setting>& states, const std::vector<std::string>& variables,
                   const Parameters& parameters);

  Setting moves_;
  std::shared_ptr<const custom::Rules> rules_;
  std::string fingerprint_;
  std::vector<Integers> values_;       // Of each variable. Every combination is a start,
  std::vector<custom::State> listed_;  // unless `state` is a list, which has these.
  custom::State corner_;
  std::size_t starts_ = 0;
};

}  // namespace gamesweep::jobs
