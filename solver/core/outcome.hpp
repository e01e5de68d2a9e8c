#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gamesweep {

// The value of a position under best play. `first` is the player to move. The numbers are stored in files.
enum class Outcome : std::int8_t { unknown = 0, first = 1, second = 2, draw = 3 };

inline constexpr std::array<std::string_view, 4> outcome_names{"unknown", "first", "second", "draw"};

constexpr std::string_view name(Outcome outcome) { return outcome_names[static_cast<std::size_t>(outcome)]; }

// The same result, seen by the player who made the last move.
constexpr Outcome before_move(Outcome after) {
  if (after == Outcome::first) return Outcome::second;
  return after == Outcome::second ? Outcome::first : after;
}

}  // namespace gamesweep
