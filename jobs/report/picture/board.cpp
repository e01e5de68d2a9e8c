#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "jobs/report/picture/board_layout.hpp"
#include "jobs/report/picture/drawings.hpp"

namespace gamesweep::jobs::picture {
namespace {

// With a flat side to the right, whose distance from the centre is `reach`.
Outline regular_polygon(Point centre, int sides, double reach) {
  const double half_turn = std::numbers::pi / sides;
  const double radius = reach / std::cos(half_turn);
  std::vector<Point> corners;
  for (int corner = 0; corner < sides; ++corner) {
    const double angle = (2 * corner + 1) * half_turn;
    corners.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
  }
  return polygon(corners);
}

Outline tile(Tiling tiling, Point centre, double reach) {
  switch (tiling) {
    case Tiling::square:
      return box({centre.x - reach, centre.y - reach}, 2 * reach, 2 * reach);
    case Tiling::king:
      return regular_polygon(centre, 8, reach);
    case Tiling::hex_left:
    case Tiling::hex_right:
      return regular_polygon(centre, 6, reach);
    default:
      return disc(centre, reach);
  }
}

// Stops `gap` short of each end.
Outline link_between(Point from, Point to, double gap) {
  const double share = gap / std::max(std::hypot(to.x - from.x, to.y - from.y), 2 * gap);
  const Point cut{(to.x - from.x) * share, (to.y - from.y) * share};
  return segment({from.x + cut.x, from.y + cut.y}, {to.x - cut.x, to.y - cut.y});
}

void draw_cells(Canvas& canvas, const BoardFigure& board, const BoardLayout& layout) {
  std::map<Mark, std::vector<Point>> centres_by_mark;
  for (std::size_t cell = 0; cell < board.marks.size(); ++cell) {
    if (board.marks[cell] != Mark::hole) centres_by_mark[board.marks[cell]].push_back(layout.centres[cell]);
    canvas.spot(layout.centres[cell], {layout.pitch, layout.pitch}, board.table_rows, cell);
  }
  for (const auto& [mark, centres] : centres_by_mark) {
    const double reach = layout.pitch / 2 - (mark == Mark::unknown ? 1.5 : 1);
    Outline outline;
    for (const Point centre : centres) outline += tile(board.tiling, centre, reach);
    canvas.path(outline, paint_of(mark));
    if (mark == Mark::blank) continue;
    for (const Point centre : centres)
      canvas.text(centre, {&style_of(mark).letter, 1}, ink_of(mark, layout.pitch * 0.3 + 5));
  }
}

// A stroke to another panel, or over the seam of a wrapped board, would cross out the cells between.
bool can_link(const BoardFigure& board, const BoardLayout& layout, std::size_t from, std::size_t to) {
  if (layout.panels[from] != layout.panels[to]) return false;
  if (!board.wraps) return true;
  const auto gap = [](std::size_t a, std::size_t b) { return std::max(a, b) - std::min(a, b); };
  const std::size_t down = gap(from / board.layers() / board.cols(), to / board.layers() / board.cols());
  const std::size_t across = gap(from / board.layers() % board.cols(), to / board.layers() % board.cols());
  const bool knight = board.tiling == Tiling::square && down * across == 2;
  return knight || std::max(down, across) == 1;
}

// A bar across the gap, like the middle of a domino. Mates that no bar can join get a number.
void draw_pairs(Canvas& canvas, const BoardFigure& board, const BoardLayout& layout) {
  Outline bars;
  std::size_t numbered = 0;
  for (const auto& [one, another] : board.pairs) {
    if (one > another && board.marks[another] == Mark::useless) continue;  // Listed both ways.
    if (can_link(board, layout, one, another)) {
      bars += link_between(layout.centres[one], layout.centres[another], layout.pitch * 0.27);
      continue;
    }
    ++numbered;
    for (const std::size_t cell : {one, another}) {
      const Point corner{layout.centres[cell].x + layout.pitch * 0.24,
                         layout.centres[cell].y + layout.pitch * 0.28};
      canvas.text(corner, std::to_string(numbered), {.size = 8, .colour = dark_ink});
    }
  }
  if (!bars.strokes.empty()) canvas.path(bars, {.pen = std::string(dark_ink), .pen_width = 3});
}

// One group for each step, which the page's script shows and hides.
void draw_line(Canvas& canvas, const BoardFigure& board, const BoardLayout& layout) {
  const double radius = layout.pitch * 0.34;
  for (std::size_t move = 0; move < board.line.size(); ++move) {
    const LineStep& step = board.line[move];
    const Point centre = layout.centres[step.cell];
    canvas.open_group({.role = "step", .tooltip = step.text});
    const std::size_t before = board.line[move > 0 ? move - 1 : 0].cell;
    if (move > 0 && can_link(board, layout, before, step.cell))
      canvas.rule(link_between(layout.centres[before], centre, radius), 0.85, 2.5);
    if (board.marks[step.cell] == Mark::blank) {
      canvas.path(disc(centre, radius), paint_of(step.mover));
      canvas.text(centre, std::to_string(move), ink_of(step.mover, radius * 1.1));
    } else {
      canvas.path(disc(centre, radius), {.pen = std::string(style_of(step.mover).fill), .pen_width = 3});
    }
    canvas.close_group();
  }
}

// A line round the columns, which on a slanted grid follows their cells.
void draw_block(Canvas& canvas, const BoardFigure& board, const BoardLayout& layout) {
  const auto [first, count] = board.block;
  const double reach = layout.pitch / 2;
  std::vector<Point> corners;
  for (const int side : {-1, 1}) {
    const std::size_t col = side < 0 ? first : first + count - 1;
    for (std::size_t step = 0; step < board.rows(); ++step) {
      const Point centre = layout.centres[board.cell(side < 0 ? step : board.rows() - 1 - step, col, 0)];
      if (step == 0) corners.push_back({centre.x + side * reach, centre.y + side * reach});
      corners.push_back({centre.x + side * reach, centre.y});
      if (step + 1 == board.rows()) corners.push_back({centre.x + side * reach, centre.y - side * reach});
    }
  }
  canvas.rule(polygon(corners), 1, 2.5);
}

}  // namespace

Drawing draw(const BoardFigure& board) {
  const BoardLayout layout = lay_out(board);
  Canvas canvas;
  Outline links;
  for (const auto& [from, to] : layout.links) {
    links += link_between(layout.centres[from], layout.centres[to], layout.pitch / 2 - 1);
  }
  canvas.rule(links, 0.4, board.tiling == Tiling::king ? 1 : 1.5);
  draw_cells(canvas, board, layout);
  for (const Label& label : layout.labels) canvas.text(label.centre, label.text, small_label);
  if (board.block.count > 0) draw_block(canvas, board, layout);
  draw_pairs(canvas, board, layout);
  draw_line(canvas, board, layout);
  if (board.ringed) canvas.ring(layout.centres[*board.ringed], layout.pitch);
  return canvas.finish(layout.extent.x, layout.extent.y);
}

}  // namespace gamesweep::jobs::picture
