#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <numbers>

#include "jobs/report/svg/board_layout.hpp"
#include "jobs/report/svg/drawings.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs::svg {
namespace {

// With a flat side to the right, whose distance from the centre is `reach`.
std::string polygon(Point centre, int sides, double reach) {
  const double half_turn = std::numbers::pi / sides;
  const double radius = reach / std::cos(half_turn);
  std::string outline;
  for (int corner = 0; corner < sides; ++corner) {
    const double angle = (2 * corner + 1) * half_turn;
    outline += fmt::format("{}{} {}", corner == 0 ? 'M' : 'L', number(centre.x + radius * std::cos(angle)),
                           number(centre.y + radius * std::sin(angle)));
  }
  return outline + 'z';
}

std::string tile(Tiling tiling, Point centre, double reach) {
  switch (tiling) {
    case Tiling::square:
      return box({centre.x - reach, centre.y - reach}, 2 * reach, 2 * reach);
    case Tiling::king:
      return polygon(centre, 8, reach);
    case Tiling::hex_left:
    case Tiling::hex_right:
      return polygon(centre, 6, reach);
    default:
      return disc(centre, reach);
  }
}

// Stops `gap` short of each end.
std::string link_between(Point from, Point to, double gap) {
  const double share = gap / std::max(std::hypot(to.x - from.x, to.y - from.y), 2 * gap);
  const Point cut{(to.x - from.x) * share, (to.y - from.y) * share};
  return segment({from.x + cut.x, from.y + cut.y}, {to.x - cut.x, to.y - cut.y});
}

// One element for each line of letters keeps a large board light. Not every SVG tool reads that form, so
// small boards have one for each letter.
void draw_letters(Canvas& canvas, char letter, const std::vector<Point>& centres, bool by_line) {
  if (!by_line) {
    for (const Point centre : centres) canvas.text(centre, {&letter, 1});
    return;
  }
  std::map<double, std::vector<std::string>> lines;
  for (const Point centre : centres) lines[centre.y].push_back(number(centre.x));
  for (const auto& [y, xs] : lines) {
    canvas.markup(fmt::format(R"(<text x="{}" y="{}" dy=".35em">{}</text>)", fmt::join(xs, " "), number(y),
                              std::string(xs.size(), letter)));
  }
}

void draw_cells(Canvas& canvas, const BoardFigure& board, const BoardLayout& layout) {
  std::map<Mark, std::vector<Point>> centres_by_mark;
  for (std::size_t cell = 0; cell < board.marks.size(); ++cell) {
    if (board.marks[cell] != Mark::hole) centres_by_mark[board.marks[cell]].push_back(layout.centres[cell]);
  }
  for (const auto& [mark, centres] : centres_by_mark) {
    const double reach = layout.pitch / 2 - (mark == Mark::unknown ? 1.5 : 1);
    std::string outline;
    for (const Point centre : centres) outline += tile(board.tiling, centre, reach);
    canvas.path(outline, paint_of(mark));
    if (mark == Mark::blank) continue;
    canvas.open_group(ink_of(mark, layout.pitch * 0.3 + 5));
    draw_letters(canvas, style_of(mark).letter, centres, board.marks.size() > 1024);
    canvas.close_group();
  }
}

// One group for each step, which the page's script shows and hides.
void draw_line(Canvas& canvas, const BoardFigure& board, const BoardLayout& layout) {
  const double radius = layout.pitch * 0.34;
  const std::size_t layers = board.tiling == Tiling::graph ? 1 : board.layers();
  for (std::size_t move = 0; move < board.line.size(); ++move) {
    const LineStep& step = board.line[move];
    const Point centre = layout.centres[step.cell];
    canvas.open_group(fmt::format(R"( class="step" data-text="{}")", html_text(step.text)));
    // A stroke to another layer would cross out the cells between.
    const std::size_t before = board.line[move > 0 ? move - 1 : 0].cell;
    if (move > 0 && before % layers == step.cell % layers)
      canvas.rule(link_between(layout.centres[before], centre, radius), 0.85, 2.5);
    if (board.marks[step.cell] == Mark::blank) {
      canvas.path(disc(centre, radius), paint_of(step.mover));
      canvas.text(centre, std::to_string(move), ink_of(step.mover, radius * 1.1));
    } else {
      canvas.path(disc(centre, radius),
                  fmt::format(R"( fill="none" stroke="{}" stroke-width="3")", style_of(step.mover).fill));
    }
    canvas.close_group();
  }
}

}  // namespace

Drawing draw(const BoardFigure& board) {
  const BoardLayout layout = lay_out(board);
  Canvas canvas;
  std::string links;
  for (const auto& [from, to] : layout.links) {
    links += link_between(layout.centres[from], layout.centres[to], layout.pitch / 2 - 1);
  }
  canvas.rule(links, 0.4, board.tiling == Tiling::king ? 1 : 1.5);
  draw_cells(canvas, board, layout);
  canvas.open_group(small_label);
  for (const Label& label : layout.labels) canvas.text(label.centre, label.text);
  canvas.close_group();
  draw_line(canvas, board, layout);
  if (board.ringed) canvas.ring(layout.centres[*board.ringed], layout.pitch);
  return canvas.finish(layout.extent.x, layout.extent.y);
}

}  // namespace gamesweep::jobs::svg
