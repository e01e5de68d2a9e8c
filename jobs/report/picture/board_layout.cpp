#include "jobs/report/picture/board_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <span>

#include "jobs/report/picture/canvas.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs::picture {
namespace {

constexpr double half_root_three = std::numbers::sqrt3 / 2;
constexpr double link_length = 1.35;  // In pitches, where cells are discs.

// In pitches. Rows and columns from -1 up have a place, so that labels can stand there.
Point lattice_point(Tiling tiling, double row, double col) {
  if (tiling == Tiling::hex_left) return {col - row / 2, row * half_root_three};
  if (tiling == Tiling::hex_right) return {col + row / 2, row * half_root_three};
  if (tiling != Tiling::honeycomb) return {col, row};
  const double sag = std::fmod(row + col, 2) == 0 ? 0.25 : -0.25;
  return {col * half_root_three * link_length, (row * 1.5 + sag) * link_length};
}

void link_lattice(const BoardFigure& board, BoardLayout& layout) {
  const auto link = [&](std::size_t from, std::size_t to) {
    if (board.marks[from] == Mark::hole || board.marks[to] == Mark::hole) return;
    if (layout.panels[from] == layout.panels[to]) layout.links.emplace_back(from, to);
  };
  const std::size_t right = board.layers();
  const std::size_t down = right * board.cols();
  for (std::size_t cell = 0; cell < board.marks.size(); ++cell) {
    const std::size_t row = cell / down;
    const std::size_t col = cell % down / right;
    const bool has_right = col + 1 < board.cols();
    const bool has_down = row + 1 < board.rows();
    if (board.tiling == Tiling::honeycomb) {
      if (has_right) link(cell, cell + right);
      if (has_down && (row + col) % 2 == 0) link(cell, cell + down);
    } else if (board.tiling == Tiling::king && has_right && has_down) {
      link(cell, cell + down + right);
      link(cell + right, cell + down);
    }
  }
}

// The columns [begin, end) of one layer.
struct Panel {
  std::size_t number = 0;
  std::size_t layer = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  Point origin;
};

void lay_out_panel(const BoardFigure& board, const Panel& panel, BoardLayout& layout) {
  const auto at = [&](double row, double col) {
    const Point point = lattice_point(board.tiling, row, col);
    return Point{panel.origin.x + point.x * layout.pitch, panel.origin.y + point.y * layout.pitch};
  };
  const double label_distance = layout.pitch / 2 + 9;
  const double top = board.tiling == Tiling::honeycomb ? at(0, 1).y : at(0, 0).y;
  const std::size_t earlier_labels = layout.labels.size();
  const std::size_t row_step = layout.pitch < 20 && board.rows() > 10 ? 5 : 1;
  const bool crowded = text_extent(board.col_label(board.cols() - 1), 11) + 3 > layout.pitch;
  const std::size_t col_step = crowded || layout.pitch < 20 ? 5 : 1;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    for (std::size_t col = panel.begin; col < panel.end; ++col) {
      const Point centre = at(static_cast<double>(row), static_cast<double>(col - panel.begin));
      layout.centres[board.cell(row, col, panel.layer)] = centre;
      layout.panels[board.cell(row, col, panel.layer)] = panel.number;
      if (row == 0 && col % col_step == 0)
        layout.labels.push_back({{centre.x, top - label_distance}, board.col_label(col)});
      if (col == panel.begin && row % row_step == 0) {
        const double reach = std::max(0.0, text_extent(board.row_label(row), 11) / 2 - 7);
        layout.labels.push_back({{centre.x - label_distance - 1 - reach, centre.y}, board.row_label(row)});
      }
    }
  }
  if (board.chess) {
    const auto turn_over = [&](Point& point) { point.y = 2 * panel.origin.y - point.y; };
    for (Label& label : std::span(layout.labels).subspan(earlier_labels)) turn_over(label.centre);
    for (std::size_t row = 0; row < board.rows(); ++row) {
      for (std::size_t col = panel.begin; col < panel.end; ++col)
        turn_over(layout.centres[board.cell(row, col, panel.layer)]);
    }
  }
  if (board.layers() == 1) return;
  const Point middle = at(0, static_cast<double>(board.cols() - 1) / 2);
  layout.labels.push_back({{middle.x, top - label_distance - 15}, board.layer_name(panel.layer)});
}

// A long board goes on in bands, like lines of text, so that it stays legible at the width of a page.
void lay_out_bands(const BoardFigure& board, BoardLayout& layout) {
  constexpr std::size_t band_width = 50;  // Even, for the honeycomb.
  const double height =
      lattice_point(board.tiling, static_cast<double>(board.rows()), 0).y * layout.pitch + 36;
  for (std::size_t band = 0; band * band_width < board.cols(); ++band) {
    lay_out_panel(board,
                  {band,
                   0,
                   band * band_width,
                   std::min(board.cols(), (band + 1) * band_width),
                   {0, std::round(static_cast<double>(band) * height)}},
                  layout);
  }
}

void lay_out_layers(const BoardFigure& board, BoardLayout& layout) {
  const Point layer_size{std::max(static_cast<double>(board.cols()) * layout.pitch + 34, 70.0),
                         static_cast<double>(board.rows()) * layout.pitch + 46};
  const std::size_t layers_per_line =
      board.shape.size() > 3 ? board.shape.back() : std::max<std::size_t>(1, std::lround(900 / layer_size.x));
  for (std::size_t layer = 0; layer < board.layers(); ++layer) {
    const std::size_t line = layer / layers_per_line;
    const Point origin{static_cast<double>(layer % layers_per_line) * layer_size.x,
                       static_cast<double>(line) * layer_size.y};
    lay_out_panel(board, {layer, layer, 0, board.cols(), origin}, layout);
  }
}

void lay_out_lattice(const BoardFigure& board, BoardLayout& layout) {
  const std::size_t longest_side = std::max(board.rows(), board.cols());
  layout.pitch = longest_side <= 16 ? 26 : longest_side <= 40 ? 20 : 14;
  if (!board.line.empty()) layout.pitch += 6;
  layout.centres.resize(board.marks.size());
  layout.panels.resize(board.marks.size());
  if (board.layers() == 1 && board.cols() > std::max<std::size_t>(70, 3 * board.rows())) {
    lay_out_bands(board, layout);
  } else {
    lay_out_layers(board, layout);
  }
  link_lattice(board, layout);
}

// Of eight directions from a vertex, the one that is farthest from its edges and from vertices close by;
// down if that is free.
Point free_direction(std::size_t cell, const BoardLayout& layout) {
  std::array<double, 8> crowding{};
  const auto angle_of = [](std::size_t direction) {
    return std::numbers::pi * (0.5 + static_cast<double>(direction) / 4);
  };
  const Point here = layout.centres[cell];
  const auto avoid = [&](Point other, double weight) {
    const double angle = std::atan2(other.y - here.y, other.x - here.x);
    for (std::size_t i = 0; i < crowding.size(); ++i)
      crowding[i] = std::max(crowding[i], weight * std::cos(angle - angle_of(i)));
  };
  for (const auto& [from, to] : layout.links) {
    if (from == cell || to == cell) avoid(layout.centres[from == cell ? to : from], 1);
  }
  for (const Point other : layout.centres) {
    const double distance = std::hypot(other.x - here.x, other.y - here.y);
    if (distance > 0 && distance < 2.1 * layout.pitch) avoid(other, 2);
  }
  const double angle = angle_of(std::ranges::min_element(crowding) - crowding.begin());
  return {std::cos(angle), std::sin(angle)};
}

void lay_out_graph(const BoardFigure& board, BoardLayout& layout) {
  layout.pitch = board.line.empty() ? 26 : 32;
  GraphPlacement placement = place_vertices(board.marks.size(), board.edges, layout.pitch / 2);
  layout.centres = std::move(placement.points);
  layout.panels.resize(board.marks.size());
  if (placement.edges_clear) {
    layout.links = board.edges;
  } else {
    // Each vertex is a panel, so that a line of play draws no edge either.
    std::iota(layout.panels.begin(), layout.panels.end(), 0);
    const Point top = std::ranges::min(layout.centres, {}, &Point::y);
    layout.labels.push_back(
        {{top.x, top.y - 50}, "The edges are left out: they would cross other vertices."});
  }
  for (std::size_t cell = 0; cell < board.marks.size(); ++cell) {
    const std::string name = shortened(board.names[cell], 14);
    const Point away = free_direction(cell, layout);
    const Point reach{layout.pitch / 2 + 4 + text_extent(name, 11) / 2, layout.pitch / 2 + 9};
    layout.labels.push_back(
        {{layout.centres[cell].x + away.x * reach.x, layout.centres[cell].y + away.y * reach.y}, name});
  }
}

void move_to_origin(BoardLayout& layout) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Point least{infinity, infinity};
  Point most{-infinity, -infinity};
  const auto include = [&](Point centre, Point reach) {
    least = {std::min(least.x, centre.x - reach.x), std::min(least.y, centre.y - reach.y)};
    most = {std::max(most.x, centre.x + reach.x), std::max(most.y, centre.y + reach.y)};
  };
  for (const Point centre : layout.centres) include(centre, {layout.pitch / 2 + 6, layout.pitch / 2 + 6});
  for (const Label& label : layout.labels) include(label.centre, {text_extent(label.text, 11) / 2 + 4, 9});
  least = {std::floor(least.x), std::floor(least.y)};  // Keeps squares on whole pixels.
  const auto move = [least](Point& point) { point = {point.x - least.x, point.y - least.y}; };
  for (Point& centre : layout.centres) move(centre);
  for (Label& label : layout.labels) move(label.centre);
  layout.extent = {most.x - least.x, most.y - least.y};
}

}  // namespace

BoardLayout lay_out(const BoardFigure& board) {
  BoardLayout layout;
  if (board.tiling == Tiling::graph) {
    lay_out_graph(board, layout);
  } else {
    lay_out_lattice(board, layout);
  }
  move_to_origin(layout);
  return layout;
}

}  // namespace gamesweep::jobs::picture
