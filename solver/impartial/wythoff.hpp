#pragma once

#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/impartial/period.hpp"
#include "solver/impartial/piece.hpp"

// Wythoff's game, which is the queen's.
namespace gamesweep::impartial {

// The cold (lost) square whose column exceeds its row by `index`: the row is floor(index * phi).
// Exact for arguments up to 2 * 10^18.
Square cold_pair(Heap index);
// The column of the one cold square in a row, and so also the row of that in a column.
Heap cold_partner(Heap row);
// The cold squares that a queen can move to, in descending order.
std::vector<Square> cold_targets(Square from);

inline constexpr std::size_t largest_period_row = 10'000;

// The least p and s such that G(row, c + p) = G(row, c) + p for every column c >= s.
Period additive_period(std::size_t row, MemoryPool& memory, Budget& budget);

}  // namespace gamesweep::impartial
