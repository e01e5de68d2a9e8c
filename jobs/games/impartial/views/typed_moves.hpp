#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "jobs/game/match.hpp"

// What matches share whose moves are typed as they are listed.
namespace gamesweep::jobs {

inline constexpr std::size_t most_hints = 40;

// `(2, 3)` and `2 3` become `2,3`, and `2 + 3` becomes `2+3`.
std::string without_spaces(std::string_view typed);
// The first few, for a prompt.
std::string some_moves_of(const Match& match);
IllegalMove not_among_moves(std::string_view typed, const Match& match);

}  // namespace gamesweep::jobs
