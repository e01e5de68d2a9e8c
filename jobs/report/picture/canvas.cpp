#include "jobs/report/picture/canvas.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace gamesweep::jobs::picture {

Outline& Outline::operator+=(const Outline& other) {
  strokes.insert(strokes.end(), other.strokes.begin(), other.strokes.end());
  return *this;
}

Outline box(Point corner, double width, double height) {
  return {{Stroke{Stroke::Kind::box, corner, {width, height}}}};
}

Outline disc(Point centre, double radius) { return {{Stroke{Stroke::Kind::disc, centre, {radius, radius}}}}; }

Outline segment(Point from, Point to) {
  return {{Stroke{Stroke::Kind::move, from}, Stroke{Stroke::Kind::line, to}}};
}

Outline polygon(const std::vector<Point>& corners) {
  Outline outline;
  for (const Point corner : corners)
    outline.strokes.push_back({outline.strokes.empty() ? Stroke::Kind::move : Stroke::Kind::line, corner});
  outline.strokes.push_back({Stroke::Kind::close});
  return outline;
}

void Canvas::path(Outline outline, Paint paint) {
  if (!outline.strokes.empty()) drawing_.elements.emplace_back(Path{std::move(outline), std::move(paint)});
}

void Canvas::rule(Outline outline, double opacity, double width) {
  path(std::move(outline), {.pen = std::string(page_ink), .pen_width = width, .opacity = opacity});
}

void Canvas::ring(Point centre, double width) {
  open_group({.role = "ring"});
  path(disc(centre, width * 0.68), {.pen = "#e0243a", .pen_width = 3.5});
  close_group();
}

void Canvas::text(Point at, std::string_view text, const Font& font) {
  if (!text.empty()) drawing_.elements.emplace_back(Text{at, std::string(text), font});
}

void Canvas::spot(Point centre, Point size, const TableRows& rows, std::size_t cell) {
  if (cell >= rows.size() || rows[cell] == no_row) return;
  drawing_.spots.push_back({centre, rows[cell]});
  drawing_.spot_size = size;
}

void Canvas::place(Drawing drawing, Point corner, double scale) {
  const auto placed = [scale](Point point, Point origin) {
    return Point{origin.x + point.x * scale, origin.y + point.y * scale};
  };
  for (Element& element : drawing.elements) {
    if (auto* shape = std::get_if<Path>(&element)) {
      for (Stroke& stroke : shape->outline.strokes)
        stroke = {stroke.kind, placed(stroke.at, corner), placed(stroke.size, {})};
      shape->paint.pen_width *= scale;
    } else if (auto* words = std::get_if<Text>(&element)) {
      words->at = placed(words->at, corner);
      words->font.size *= scale;
    }
    drawing_.elements.push_back(std::move(element));
  }
}

Drawing Canvas::finish(double width, double height) {
  drawing_.width = std::ceil(width);
  drawing_.height = std::ceil(height);
  return std::move(drawing_);
}

std::string number(double value) { return fmt::format("{}", std::round(value * 10) / 10); }

Paint paint_of(Mark mark) {
  if (mark == Mark::unknown) return {.pen = std::string(page_ink), .opacity = 0.6, .dashed = true};
  const std::string_view fill = style_of(mark).fill;
  return fill.empty() ? Paint{.fill = "#8892a0", .opacity = 0.22} : Paint{.fill = std::string(fill)};
}

Font ink_of(Mark mark, double font_size) {
  return {.size = font_size, .colour = style_of(mark).ink, .bold = mark != Mark::first};
}

double text_extent(std::string_view text, double font_size) {
  double ems = 0;
  for (const char letter : text) {
    const auto among = [letter](std::string_view letters) { return letters.find(letter) != letters.npos; };
    if (static_cast<unsigned char>(letter) >= 0x80) {
      ems += 0.36;  // For each of a character's two to four bytes.
    } else if (among("MWmw@%")) {
      ems += 1;
    } else if ((letter >= 'A' && letter <= 'Z') || among("#&+<=>^~")) {
      ems += 0.8;
    } else {
      ems += among(" ,.:;'|()ijlft") ? 0.38 : 0.64;
    }
  }
  return ems * font_size;
}

}  // namespace gamesweep::jobs::picture
