#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "jobs/game/parameters.hpp"
#include "jobs/positions/value_columns.hpp"
#include "solver/impartial/subtraction_set.hpp"

// The keys of `subtraction`, impartial and partisan.
namespace gamesweep::jobs {

// The later the kind of a set, the smaller the heaps that it allows.
using SetKind = impartial::SubtractionSet::Kind;

struct SubtractionSets {
  std::vector<impartial::SubtractionSet> sets;  // Distinct, and sorted.
  std::size_t skipped = 0;                      // Members of a family that name a move twice.

  [[nodiscard]] SetKind last_kind() const { return sets.empty() ? SetKind::finite : sets.back().kind; }
};

struct SubtractionPairs {
  std::vector<impartial::SubtractionPair> pairs;  // Distinct, and sorted.
  std::size_t skipped = 0;
  std::array<SetKind, 2> last_kinds{};
};

// Reads the keys `moves` and `multiple`.
SubtractionSets read_subtraction_sets(const Parameters& parameters);
// Each set of `left` with each of `right`. A `multiple` applies to both at once.
SubtractionPairs read_subtraction_pairs(const Parameters& parameters);

Column heap_column();
Integers read_heaps(const Parameters& parameters, SetKind last_kind);
// For a sweep without `heap`. Fails unless a period can be proved for the sets of that key.
void require_period(const Parameters& parameters, std::string_view key, SetKind last_kind, Detail detail);

// Roughly, for estimates.
double moves_below(const impartial::SubtractionSet& set, double heap);

}  // namespace gamesweep::jobs
