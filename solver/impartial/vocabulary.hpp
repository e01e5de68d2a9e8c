#pragma once

#include <cstdint>

#include "solver/values/genus.hpp"
#include "solver/values/nimber.hpp"

namespace gamesweep::impartial {

using values::Convention;
using values::final_value;
using values::Genus;
using values::Mex;
using values::Nimber;
using values::number;
using values::outcome_of;
using values::Temper;

// A number of objects in a heap, or a row or column of a board without edges.
using Heap = std::uint64_t;
inline constexpr Heap largest_heap = 1'000'000'000'000'000'000;

}  // namespace gamesweep::impartial
