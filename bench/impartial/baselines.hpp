#pragma once

#include <cstdint>
#include <vector>

#include "solver/impartial/octal/code.hpp"

// What a careful programmer would write first: scalar, one thread, no tuning.
namespace gamesweep::impartial::baseline {

// A word holds the window, and Brent's algorithm finds its cycle. Returns the longest win/lose period.
std::uint64_t longest_period(unsigned largest_move);

// The mex over all moves of each square, row by row.
std::vector<std::uint16_t> queen_table(std::size_t side);

// The mex over all moves of each heap.
std::vector<std::uint16_t> octal_values(const OctalCode& code, std::size_t count);

// The misère values of the first heaps of an octal code, by the mex over every partition that play can reach.
std::vector<std::uint16_t> misere_values(const OctalCode& code, std::size_t count);

}  // namespace gamesweep::impartial::baseline
