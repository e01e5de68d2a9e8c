#include <fmt/format.h>

#include <algorithm>

#include "jobs/report/picture/drawings.hpp"

namespace gamesweep::jobs::picture {
namespace {

constexpr std::int64_t stones_per_line = 40;
constexpr double stone_pitch = 22;

// Positions count from the route's origin.
Point stone_corner(const Route& route, std::int64_t position) {
  const double headroom = route.period > 0 ? 26 : 8;
  const std::int64_t line = position / stones_per_line;
  return {10 + static_cast<double>(position % stones_per_line) * stone_pitch,
          headroom + static_cast<double>(line) * (headroom + stone_pitch + 20)};
}

// A bracket over the positions [from, to), open where it goes on to another line or out of the picture.
void draw_span(Canvas& canvas, const Route& route, std::int64_t from, std::int64_t to,
               std::string_view label) {
  const auto count = static_cast<std::int64_t>(route.marks.size());
  for (std::int64_t begin = std::max<std::int64_t>(from, 0), end = 0; begin < std::min(to, count);
       begin = end) {
    end = std::min({to, count, (begin / stones_per_line + 1) * stones_per_line});
    const Point left{stone_corner(route, begin).x + 1, stone_corner(route, begin).y - 8};
    const Point right{left.x + static_cast<double>(end - begin) * stone_pitch - 4, left.y};
    Outline outline = segment(left, right);
    if (begin == from) outline += segment(left, {left.x, left.y + 5});
    if (end == to) outline += segment(right, {right.x, right.y + 5});
    canvas.rule(outline, label.empty() ? 0.35 : 1, 1.5);
    if (begin == from && !label.empty()) {
      const bool at_line_end = begin % stones_per_line > stones_per_line - 4;
      canvas.text({at_line_end ? right.x : left.x, left.y - 9}, label,
                  at_line_end ? small_label_before : small_label_after);
    }
  }
}

}  // namespace

Drawing draw(const Route& route) {
  Canvas canvas;
  const auto count = static_cast<std::int64_t>(route.marks.size());
  for (std::int64_t position = 0; position < count; ++position) {
    const Mark mark = route.marks[position];
    const Point corner = stone_corner(route, position);
    const Point centre{corner.x + 10, corner.y + 10};
    const std::string text = route.text(position);
    canvas.path(box(corner, 20, 20), paint_of(mark));
    canvas.spot(centre, {stone_pitch, stone_pitch}, route.table_rows, position);
    if (mark != Mark::blank)
      canvas.text(centre, text, ink_of(mark, text.size() > 2 ? 30 / static_cast<double>(text.size()) : 12));
    if ((route.origin + position) % (route.origin < 1'000'000'000 ? 5 : 10) == 0) {
      canvas.rule(segment({centre.x, corner.y + 21}, {centre.x, corner.y + 25}), 0.6);
      canvas.text({corner.x + 6, corner.y + 32}, std::to_string(route.origin + position), small_label_after);
    }
  }
  if (route.ringed && *route.ringed - route.origin < count) {
    const Point corner = stone_corner(route, *route.ringed - route.origin);
    canvas.ring({corner.x + 10, corner.y + 10}, stone_pitch);
  }
  if (route.period > 0) {
    const std::int64_t start = route.preperiod - route.origin;
    for (std::int64_t from = start < 0 ? start % route.period : start; from < count; from += route.period) {
      const bool first_whole = from >= 0 && from < std::max<std::int64_t>(start, 0) + route.period;
      draw_span(canvas, route, from, from + route.period,
                first_whole ? fmt::format("period {}", route.period) : "");
    }
  }
  const double width = static_cast<double>(std::min(count, stones_per_line)) * stone_pitch + 20;
  const double overhang = text_extent(std::to_string(route.origin + count), 11);
  return canvas.finish(width + overhang, stone_corner(route, count - 1).y + 42);
}

}  // namespace gamesweep::jobs::picture
