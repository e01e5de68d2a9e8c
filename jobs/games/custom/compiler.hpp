#pragma once

#include <string>
#include <vector>

#include "jobs/input/setting.hpp"
#include "solver/custom/rules.hpp"

namespace gamesweep::jobs {

// Compiles the expressions of `where` over some variables. What it refuses is a fault of the setting.
class ExpressionCompiler {
 public:
  explicit ExpressionCompiler(std::vector<std::string> variables) : variables_(std::move(variables)) {}

  // Refuses a name that an expression could not tell from another word.
  void add_variable(const Setting& entry);
  [[nodiscard]] const std::vector<std::string>& variables() const { return variables_; }

  [[nodiscard]] custom::Program number(const Setting& setting) const;
  [[nodiscard]] custom::Range range(const Setting& setting) const;  // `a` or `a..b`.
  [[nodiscard]] custom::Program condition(const Setting& setting) const;

 private:
  std::vector<std::string> variables_;
};

}  // namespace gamesweep::jobs
