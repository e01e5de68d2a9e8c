#pragma once

#include "solver/values/dyadic.hpp"

namespace gamesweep::values {

// A number as a count of the least step between two. This has room for the sum of any eight, so it serves
// where a gap or a total may be too large for a `Dyadic` though no result is.
inline Int128 grains(Dyadic number) {
  return number.numerator() << (Dyadic::most_halvings - number.halvings());
}

}  // namespace gamesweep::values
