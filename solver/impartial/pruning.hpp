#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/impartial/position.hpp"

// Green Hackenbush on trees: a move cuts a twig, and with it all that grows from it. In a garden's text each
// pair of brackets is a twig, and what it encloses grows from its upper knot.
namespace gamesweep::impartial {

// The text without spaces. Throws std::invalid_argument with the cause.
std::string read_garden(std::string_view text);

// A move is named by the number of the twig to cut; twigs count from 1 in the order of their `(`.
PositionPtr garden_position(std::string_view text);

// A garden of up to 32 twigs in one word: its brackets from the top bit down, 1 for `(`.
using PackedGarden = std::uint64_t;
std::string unpack_garden(PackedGarden garden);

// Every garden with that many twigs, once each up to the order of the twigs at a knot.
std::vector<PackedGarden> all_gardens(std::size_t twigs);
// Their number.
std::uint64_t count_gardens(std::size_t twigs);

}  // namespace gamesweep::impartial
