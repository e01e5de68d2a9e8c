#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "solver/zigzag/strips/types.hpp"

namespace gamesweep::zigzag::strips {

using TermSet = std::set<std::vector<std::uint32_t>>;

// Cuts the formulas of more than `few_terms` down to the terms in use, which only takes choices from the
// attacker. Those terms join `kept`, and what that held before stays too, so that layers come to repeat.
class Thinning {
 public:
  Thinning(Types& types, const std::map<Formula, std::vector<Words>>& used, TermSet& kept,
           std::size_t few_terms);

  Type thinned(Type type);
  Arrival thinned(Arrival arrival);

 private:
  Formula thinned(Formula formula);

  Types& types_;
  const TermSet& kept_;
  std::size_t few_terms_;
  std::map<Type, Type> done_;
};

}  // namespace gamesweep::zigzag::strips
