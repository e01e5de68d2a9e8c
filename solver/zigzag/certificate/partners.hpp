#pragma once

#include <cstddef>

#include "solver/zigzag/general/pairing.hpp"

namespace gamesweep::zigzag::certificate {

// Another name for `Pairing`, which installed programs may use.
template <std::size_t Words>
using Partners = Pairing<Words>;

}  // namespace gamesweep::zigzag::certificate
