#include "jobs/games/zigzag/views/length_maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

namespace gamesweep::jobs {

// Once a board has both of its ends whole, a longer one only has more copies of the block between them.
std::vector<Figure> length_maps(const StripMaps& strip) {
  const std::int64_t period = std::lcm(strip.before.period, strip.after.period);
  const std::int64_t first = strip.before.from;
  const std::int64_t ends = first + strip.after.from;
  const auto shape = [&](const auto& length) {
    return strip.upright ? fmt::format("{}x{}", length, strip.width)
                         : fmt::format("{}x{}", strip.width, length);
  };
  std::vector<Figure> maps;
  if (ends + period > most_drawn_lengths) return maps;
  for (std::int64_t length = ends; length < ends + period; ++length) {
    BoardFigure board = strip.board(length + period);
    if (!strip.upright) board.block = {static_cast<std::size_t>(first), static_cast<std::size_t>(period)};
    const std::string block = strip.upright
                                  ? fmt::format("the block of rows {} to {}", first, first + period - 1)
                                  : "the marked block";
    maps.push_back(
        {fmt::format("{}, n = {}, {}, {}...", shape('n'), length, length + period, length + 2 * period),
         block + " comes any number of times", std::move(board)});
  }
  for (std::int64_t length = 1; length < ends; ++length) {
    BoardFigure board = strip.board(length);
    if (std::ranges::any_of(board.marks, [](Mark mark) { return mark <= Mark::draw; }))
      maps.push_back({shape(length), "", std::move(board)});
  }
  return maps;
}

}  // namespace gamesweep::jobs
