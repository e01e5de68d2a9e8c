#pragma once

#include <cstdint>
#include <utility>

#include "solver/core/budget.hpp"

namespace gamesweep {

// Polls a budget from a loop on the job's own thread, about once a millisecond. The solver must be fit to
// save whenever it calls `step`.
class Pace {
 public:
  explicit Pace(Budget& budget) : budget_(budget) {}

  // `work` is in steps of about a nanosecond.
  void step(std::uint64_t work = 1) {
    pending_ += work;
    if (pending_ >= steps_between_polls) poll();
  }

  void poll() {
    budget_.add_work(std::exchange(pending_, 0));
    if (budget_.exhausted()) throw Interrupted();
    budget_.save_if_due();
  }

 private:
  static constexpr std::uint64_t steps_between_polls = 1 << 20;
  Budget& budget_;
  std::uint64_t pending_ = 0;
};

}  // namespace gamesweep
