#include "jobs/report/svg/canvas.hpp"

#include <fmt/format.h>

#include <cmath>

#include "jobs/text/escape.hpp"

namespace gamesweep::jobs::svg {

void Canvas::open_group(std::string_view attributes) { body_ += fmt::format("<g{}>", attributes); }

void Canvas::close_group() { body_ += "</g>"; }

void Canvas::path(std::string_view outline, std::string_view attributes) {
  if (!outline.empty()) body_ += fmt::format(R"(<path d="{}"{}/>)", outline, attributes);
}

void Canvas::rule(std::string_view outline, double opacity, double width) {
  path(outline,
       fmt::format(R"( fill="none" stroke="currentColor" opacity="{}" stroke-width="{}")", opacity, width));
}

void Canvas::ring(Point centre, double width) {
  path(disc(centre, width * 0.68), R"( class="ring" fill="none" stroke="#e0243a" stroke-width="3.5")");
}

void Canvas::text(Point centre, std::string_view text, std::string_view attributes) {
  // `dy` centres the text in every viewer, which `dominant-baseline` does not.
  body_ += fmt::format(R"(<text x="{}" y="{}" dy=".35em"{}>{}</text>)", number(centre.x), number(centre.y),
                       attributes, html_text(text));
}

void Canvas::upright_text(Point centre, std::string_view text) {
  this->text(centre, text,
             fmt::format(R"x( transform="rotate(-90 {} {})")x", number(centre.x), number(centre.y)));
}

void Canvas::tooltip(std::string_view text) { body_ += fmt::format("<title>{}</title>", html_text(text)); }

void Canvas::place(const Drawing& drawing, Point corner) {
  open_group(fmt::format(R"x( transform="translate({} {})")x", number(corner.x), number(corner.y)));
  body_ += drawing.body;
  close_group();
}

Drawing Canvas::finish(double width, double height) {
  return {std::move(body_), std::ceil(width), std::ceil(height)};
}

std::string number(double value) { return fmt::format("{}", std::round(value * 10) / 10); }

std::string box(Point corner, double width, double height) {
  return fmt::format("M{} {}h{}v{}h{}z", number(corner.x), number(corner.y), number(width), number(height),
                     number(-width));
}

std::string disc(Point centre, double radius) {
  return fmt::format("M{0} {1}a{2} {2} 0 1 0 {3} 0a{2} {2} 0 1 0 -{3} 0", number(centre.x - radius),
                     number(centre.y), number(radius), number(2 * radius));
}

std::string segment(Point from, Point to) {
  return fmt::format("M{} {}L{} {}", number(from.x), number(from.y), number(to.x), number(to.y));
}

std::string paint_of(Mark mark) {
  if (mark == Mark::unknown) {
    return R"( fill="none" stroke="currentColor" stroke-opacity=".6" stroke-dasharray="3 2")";
  }
  const std::string_view fill = style_of(mark).fill;
  return fill.empty() ? R"( fill="#8892a0" fill-opacity=".22")" : fmt::format(R"( fill="{}")", fill);
}

std::string ink_of(Mark mark, double font_size) {
  return fmt::format(R"( fill="{}" font-size="{}"{})", style_of(mark).ink, number(font_size),
                     mark == Mark::first ? "" : R"( font-weight="bold")");
}

double text_extent(std::string_view text, double font_size) {
  return 0.6 * font_size * static_cast<double>(text_width(text));
}

}  // namespace gamesweep::jobs::svg
