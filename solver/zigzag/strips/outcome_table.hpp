#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "solver/core/outcome.hpp"
#include "solver/zigzag/strips/strip.hpp"

namespace gamesweep::zigzag::strips {

// Sorts all numbers into classes: each below `from` is alone, and the others go by their remainder.
struct Cycle {
  std::size_t from = 1;
  std::size_t period = 1;

  [[nodiscard]] std::size_t classes() const { return from + period; }
  // A class is named by its least member.
  [[nodiscard]] std::size_t class_of(std::uint64_t count) const {
    return count < from ? count : from + (count - from) % period;
  }
  // From one member to the next; 0 if there is only one.
  [[nodiscard]] std::size_t step_of(std::uint64_t count) const { return count < from ? 0 : period; }
  // The fewest classes that are parts of those of both.
  [[nodiscard]] Cycle joined(Cycle other) const {
    return {std::max(from, other.from), std::lcm(period, other.period)};
  }
};

// Of the columns beside a start, for an end that repeats. A junction may take one column of it.
inline Cycle cycle_of(const End& end) {
  return {*end.repeats_from() + 1, end.columns() - *end.repeats_from()};
}

// The value of every start on every board of a strip, by the numbers of columns before and after the start.
struct OutcomeTable {
  int rows = 0;
  Cycle before;
  Cycle after;
  // By the class before, the class after, and last the row. `unknown` where the start is a goal.
  std::vector<Outcome> outcomes;

  [[nodiscard]] Outcome at(const Start& start) const {
    const std::size_t column =
        before.class_of(start.place.col) * after.classes() + after.class_of(start.columns_after());
    return outcomes[column * static_cast<std::size_t>(rows) + static_cast<std::size_t>(start.place.row)];
  }
  // The least member of each class, in the order of `outcomes`.
  [[nodiscard]] std::vector<Start> least_starts() const;
  // The same values in the fewest classes.
  [[nodiscard]] OutcomeTable shortened() const;
};

}  // namespace gamesweep::zigzag::strips
