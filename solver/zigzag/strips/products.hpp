#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/core/budget.hpp"
#include "solver/zigzag/strips/types.hpp"

namespace gamesweep::zigzag::strips {

// Counts the solver's steps, and polls the budget once in many. All that is interned by a stop stays true.
class Meter {
 public:
  explicit Meter(Budget& budget) : budget_(budget) {}

  void tick() {
    if (++steps_ % interval != 0) return;
    budget_.add_work(interval);
    if (budget_.exhausted()) throw Interrupted();
  }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

 private:
  static constexpr std::uint64_t interval = 1024;

  Budget& budget_;
  std::uint64_t steps_ = 0;
};

// Multiplies out a sum of products of formulas, and keeps only what nothing else implies. The words of `sum`
// are laid out as those of a formula, with formulas in place of arrivals. With a limit of
// `most_terms`, it looks for those that ask least, and the result is only a lower bound.
Formula multiply_out(Words sum, std::size_t most_terms, Types& types, MemoryPool& memory, Meter& meter);

}  // namespace gamesweep::zigzag::strips
