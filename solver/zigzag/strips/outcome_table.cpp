#include "solver/zigzag/strips/outcome_table.hpp"

#include <algorithm>

namespace gamesweep::zigzag::strips {
namespace {

OutcomeTable with_cycle(const OutcomeTable& table, Cycle OutcomeTable::* side, Cycle cycle) {
  OutcomeTable result{table.rows, table.before, table.after};
  result.*side = cycle;
  for (const Start& start : result.least_starts()) result.outcomes.push_back(table.at(start));
  return result;
}

// The new period divides the old one and begins no later, so the old classes are parts of the new, and their
// least members decide whether the two tables agree.
OutcomeTable with_shortest_cycle(const OutcomeTable& table, Cycle OutcomeTable::* side) {
  const Cycle old = table.*side;
  const std::vector<Start> starts = table.least_starts();
  for (std::size_t period = 1; period <= old.period; ++period) {
    for (std::size_t from = 1; from <= old.from && old.period % period == 0; ++from) {
      OutcomeTable shorter = with_cycle(table, side, {from, period});
      if (std::ranges::all_of(starts,
                              [&](const Start& start) { return shorter.at(start) == table.at(start); }))
        return shorter;
    }
  }
  return table;
}

}  // namespace

std::vector<Start> OutcomeTable::least_starts() const {
  std::vector<Start> starts;
  for (std::size_t left = 0; left < before.classes(); ++left) {
    for (std::size_t right = 0; right < after.classes(); ++right) {
      for (int row = 0; row < rows; ++row) starts.push_back({left + 1 + right, {row, left}});
    }
  }
  return starts;
}

OutcomeTable OutcomeTable::shortened() const {
  return with_shortest_cycle(with_shortest_cycle(*this, &OutcomeTable::before), &OutcomeTable::after);
}

}  // namespace gamesweep::zigzag::strips
