#pragma once

#include <array>
#include <cstdint>

#include "solver/verify/strips/outline.hpp"

namespace gamesweep::verify::strips {

// "This player can force a win", or "at least a draw".
struct Aim {
  std::size_t player = 0;
  bool draw_suffices = false;

  // Whether it counts for this player that the defender is stuck, and that the player is.
  [[nodiscard]] std::array<bool, 2> wins_if_stuck(Stuck rule) const {
    if (rule == Stuck::draw) return {draw_suffices, draw_suffices};
    return {rule == Stuck::loses, rule == Stuck::wins};
  }
};

// Whether the aim is met from a start, by a search of its column with the outlines of the ends on either
// side.
bool meets_aim(const Theorem& theorem, std::int64_t cols, Point start, Aim aim,
               const std::array<const Outline*, 2>& ends, Allowance memory);

}  // namespace gamesweep::verify::strips
