#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "solver/core/budget.hpp"

namespace gamesweep::jobs {

using Instant = Budget::Clock::time_point;

inline double seconds_since(Instant start) {
  return std::chrono::duration<double>(Budget::Clock::now() - start).count();
}

inline Budget::Clock::duration clock_duration(double seconds) {
  constexpr double longest = 3e9;  // About a century; the clock overflows at three.
  return std::chrono::duration_cast<Budget::Clock::duration>(
      std::chrono::duration<double>(std::min(seconds, longest)));
}

inline Instant deadline_after(Instant start, std::optional<double> seconds) {
  return seconds ? start + clock_duration(*seconds) : Instant::max();
}

}  // namespace gamesweep::jobs
