#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "jobs/game/figures.hpp"

// Finitely many maps that show every start of every board of a strip.
namespace gamesweep::jobs {

inline constexpr std::string_view lengths_gallery = "Every length";
inline constexpr std::int64_t most_drawn_lengths = 200;

// The numbers from `from` on repeat.
struct Repeat {
  std::int64_t from = 1;
  std::int64_t period = 1;
};

struct StripMaps {
  std::int64_t width = 0;
  Repeat before;  // Of the numbers of columns before the start,
  Repeat after;   // and after it.
  std::function<BoardFigure(std::int64_t length)> board;
  bool upright = false;  // The length runs down, so that those columns are rows.
};

// Empty if the strip repeats too late to draw.
std::vector<Figure> length_maps(const StripMaps& strip);

}  // namespace gamesweep::jobs
