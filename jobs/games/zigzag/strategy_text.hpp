#pragma once

#include <string>

#include "jobs/input/setting.hpp"
#include "solver/zigzag/strategy.hpp"

namespace gamesweep::jobs {

// Such as `b: goal avoid-goal right|down`.
std::string strategy_text(const zigzag::Strategy& strategy);

// From that text, or from `{b: [goal, avoid-goal, right|down]}`. Throws ConfigError.
zigzag::Strategy read_strategy(const Setting& setting);

}  // namespace gamesweep::jobs
