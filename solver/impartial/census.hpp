#pragma once

#include <cstdint>
#include <map>

#include "solver/core/budget.hpp"
#include "solver/impartial/subtraction.hpp"

// The periods of all the subtraction sets with one largest move. Set number i has the move k below the
// largest if bit k - 1 of i is set, so the sets are numbered from 0 to 2^(largest - 1) - 1.
namespace gamesweep::impartial {

inline constexpr unsigned largest_census_move = 64;

struct Census {
  std::map<std::uint64_t, std::uint64_t> sets_by_period;
  std::uint64_t record_set = 0;  // The lowest number of a set with the longest period.

  [[nodiscard]] std::uint64_t longest_period() const {
    return sets_by_period.empty() ? 0 : sets_by_period.rbegin()->first;
  }
  void add(const Census& other);
  bool operator==(const Census&) const = default;
};

SubtractionSet census_set(unsigned largest_move, std::uint64_t number);

// Counts the sets with numbers in [first, last).
Census take_census(unsigned largest_move, ValueKind kind, std::uint64_t first, std::uint64_t last,
                   Budget& budget);

// The same for the classes of partisan games. Changing sides keeps the period, so a pair counts once: with
// the sets read as binary numbers, Left's is at least Right's. Pairs are numbered by Left's and then Right's.
inline constexpr unsigned largest_partisan_census_move = 31;

std::uint64_t census_pairs(unsigned largest_move);
SubtractionPair census_pair(unsigned largest_move, std::uint64_t number);
Census take_partisan_census(unsigned largest_move, Convention convention, std::uint64_t first,
                            std::uint64_t last, Budget& budget);

}  // namespace gamesweep::impartial
