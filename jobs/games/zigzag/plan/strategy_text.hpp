#pragma once

#include <string>

#include "jobs/input/setting.hpp"
#include "solver/zigzag/strategy.hpp"

namespace gamesweep::jobs {

// Such as `b: goal avoid-goal right|down`.
std::string strategy_text(const zigzag::Strategy& strategy);

// From that text, or from `{b: [goal, avoid-goal, right|down]}`. Throws ConfigError.
zigzag::Strategy read_strategy(const Setting& setting);

// Turns a strategy in the user's words into the solver's, and back. The solver calls the opener A, and `up`
// is towards row 0, which chess draws at the bottom.
zigzag::Strategy translated(zigzag::Strategy strategy, zigzag::Side opener, bool chess);

}  // namespace gamesweep::jobs
