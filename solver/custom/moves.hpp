#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "solver/custom/solver.hpp"

namespace gamesweep::custom {

// A move in one state of a sum.
struct NamedMove {
  // What it leaves of that state: `3,4`, `1,2+2,2` for two states, or `none`. In a sum of several, the state
  // comes first, as in `3,6>3,4`.
  std::string name;
  std::size_t part = 0;
  Sum leaves;

  [[nodiscard]] Sum applied_to(Sum sum) const;
};

// Appends the mover's different moves in one state of a solved sum, until there are `limit`. With a value,
// only those that leave it of that state. A state that equals the one before it adds none.
void add_moves(Solver& solver, const Sum& sum, std::size_t part, Player mover, std::optional<Value> value,
               std::size_t limit, std::vector<NamedMove>& moves);

// Such as `x=1 y=2 + x=2 y=2`.
std::string sum_text(const Rules& rules, const Sum& sum);

}  // namespace gamesweep::custom
